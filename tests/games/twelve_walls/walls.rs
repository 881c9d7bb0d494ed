//! The twelve walls: that each is its own, and can be cleared.

use std::collections::BTreeSet;

use plus4::Value;

use super::*;

#[test]
fn each_has_a_title_card_and_its_own_bricks_and_colours_on_the_same_felt() {
    let (mut names, mut layouts) = (BTreeSet::new(), BTreeSet::new());
    let (mut schemes, mut felts) = (BTreeSet::new(), BTreeSet::new());
    for (wall, game) in (1..).zip(Game::walls(1)) {
        let Some(Value::String(name)) = game.machine.variable("w$") else { panic!("no name") };
        assert!(game.shows(&name.to_uppercase()));
        assert_eq!(game.figure("WALL"), f64::from(wall));
        names.insert(name);
        layouts.insert(cells().map(|cell| game.brick(cell)).collect::<Vec<_>>());
        let colour = |(column, row): Cell| game.cell(6 + 2 * column as u16, row as u16).1;
        let bricks = cells().filter(|&cell| game.brick(cell) != 0);
        schemes.insert(bricks.map(colour).collect::<BTreeSet<_>>());
        felts.insert(game.machine.peek(0xFF15));
    }
    assert_eq!([names.len(), layouts.len(), schemes.len(), felts.len()], [12, 12, 12, 1]);
}

#[test]
fn a_flood_fill_reaches_every_breakable_brick() {
    let mut kinds = BTreeSet::new();
    for game in Game::walls(1) {
        let (mut reached, mut edge) = (BTreeSet::new(), vec![(6, 20)]);
        while let Some((column, row)) = edge.pop() {
            if row <= 20 && game.brick((column, row)) != METAL && reached.insert((column, row)) {
                edge.extend([(column - 1, row), (column + 1, row)]);
                edge.extend([(column, row - 1), (column, row + 1)]);
            }
        }
        let breakable: BTreeSet<_> = cells().filter(|&at| is_breakable(game.brick(at))).collect();
        assert!(breakable.is_subset(&reached), "wall {}", game.get("w"));
        assert_eq!(game.get("bl"), breakable.len() as f64, "metal need not be broken");
        kinds.extend(cells().map(|cell| game.brick(cell)));
    }
    assert_eq!(kinds, [0, NORMAL, EXPLOSIVE, STRONG, TOUGH, METAL].into());
}

#[test]
fn the_autopilot_clears_all_twelve_and_sets_no_record() {
    let mut game = Game::on_autopilot(1);
    for wall in 1..=12 {
        game.tick_until(10, |game| game.get("w") == f64::from(wall));
        game.tick_until(300, |game| game.get("bl") == 0.0);
        assert!(cells().all(|cell| !is_breakable(game.brick(cell))));
    }
    game.wait_for("YOU WIN");
    assert!(game.figure("SCORE") > 78_000.0);
    assert_eq!(game.figure("BEST"), 0.0);
}

#[test]
fn each_pays_1000_times_its_number_and_the_twelfth_wins() {
    let (mut total, mut last) = (0.0, None);
    for (cleared, game) in (0..).zip(Game::walls(1)) {
        total += 1000.0 * f64::from(cleared);
        assert_eq!(game.figure("SCORE"), total);
        last = Some(game);
    }
    let mut game = last.unwrap();
    game.set("bl", 0.0);
    game.wait_for("BONUS 12000");
    game.wait_for("YOU WIN");
    assert_eq!([game.figure("SCORE"), game.figure("BEST")], [78_000.0; 2]);
}
