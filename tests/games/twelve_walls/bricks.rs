//! What each kind of brick does and is worth, and the combo.

use super::*;

fn row_of(count: i32, kind: u8) -> Vec<(Cell, u8)> {
    (1..=count).map(|column| ((column, 6), kind)).collect()
}

#[test]
fn each_kind_takes_its_hits_and_pays_its_value() {
    let kinds: [(u8, &[f64]); 4] = [
        (NORMAL, &[50.0]),
        (EXPLOSIVE, &[80.0]),
        (STRONG, &[10.0, 100.0]),
        (TOUGH, &[10.0, 10.0, 150.0]),
    ];
    for (kind, points) in kinds {
        let mut game = Game::with_bricks(&[((6, 6), kind)]);
        let mut looks = vec![];
        for &expected in points {
            assert_eq!(game.get("bl"), 999.0);
            assert_eq!(game.hit((6, 6)), expected);
            game.frames(20);
            let look = game.cell(18, 6).0;
            assert!(!looks.contains(&look), "a hit must show");
            looks.push(look);
        }
        assert_eq!((game.brick((6, 6)), game.get("bl"), looks.pop()), (0, 998.0, Some(b' ')));
        assert_eq!(game.figure("SCORE"), points.iter().sum::<f64>());
    }
}

#[test]
fn metal_never_breaks() {
    let mut game = Game::with_bricks(&[((6, 6), METAL)]);
    for _ in 0..10 {
        assert_eq!(game.hit((6, 6)), 0.0);
    }
    assert_eq!(game.brick((6, 6)), METAL);
}

#[test]
fn five_bricks_off_one_bounce_score_750() {
    // One flight: along the underside of the row, with a floor of metal below it.
    let floor = (1..=12).map(|column| ((column, 9), METAL));
    let mut game = Game::with_bricks(&floor.chain(row_of(5, NORMAL)).collect::<Vec<_>>());
    game.shoot((50.0, 164.0), f64::atan(40.0 / 56.0).to_degrees());
    game.tick_until(3, |game| game.get("bl") == 994.0);
    assert_eq!(game.get("sc"), 750.0);
}

#[test]
fn the_combo_stops_at_8_and_the_paddle_ends_it() {
    let mut game = Game::with_bricks(&row_of(11, NORMAL));
    let points: Vec<_> = (1..=10).map(|column| game.hit((column, 6)) / 50.0).collect();
    assert_eq!(points, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 8.0, 8.0]);
    game.wait_for("X8");
    game.catch(0.0, 180.0);
    assert_eq!(game.hit((11, 6)), 50.0);
}

#[test]
fn a_crack_is_not_multiplied_and_leaves_the_combo_alone() {
    let mut game = Game::with_bricks(&[((1, 6), NORMAL), ((2, 6), NORMAL), ((3, 6), STRONG)]);
    assert_eq!([1, 2, 3, 3].map(|column| game.hit((column, 6))), [50.0, 100.0, 10.0, 300.0]);
}

#[test]
fn a_blast_takes_the_eight_cells_around_it_outright_but_not_metal() {
    let block =
        cells().filter(|&(column, row)| (4..=8).contains(&column) && (4..=8).contains(&row));
    let mut game = Game::with_bricks(&block.clone().map(|cell| (cell, TOUGH)).collect::<Vec<_>>());
    game.put((6, 6), EXPLOSIVE);
    game.put((5, 5), METAL);
    // The ball needs a way in, so each side in turn is left open.
    for gap in [(6, 7), (6, 5)] {
        let mut game = game.clone();
        game.put(gap, 0);
        game.bounce(centre(gap), if gap.1 > 6 { 0.0 } else { 180.0 });
        for (column, row) in block.clone() {
            let is_near = (column - 6).abs() < 2 && (row - 6).abs() < 2;
            let left = if (column, row) == (5, 5) { METAL } else { TOUGH * u8::from(!is_near) };
            assert_eq!(game.brick((column, row)), left, "{column}, {row}");
        }
        assert_eq!(game.get("sc"), 80.0 + 150.0 * f64::from(2 + 3 + 4 + 5 + 6 + 7));
    }
}

#[test]
fn a_line_of_charges_is_a_fuse_that_feeds_the_combo() {
    let mut bricks = row_of(9, EXPLOSIVE);
    bricks.extend([((10, 5), EXPLOSIVE), ((11, 4), STRONG), ((12, 6), EXPLOSIVE)]);
    let mut game = Game::with_bricks(&bricks);
    assert_eq!(game.hit((1, 6)), 80.0 * f64::from((1..=8).sum::<i32>() + 8 + 8) + 100.0 * 8.0);
    let left: Vec<_> = cells().filter(|&cell| game.brick(cell) != 0).collect();
    assert_eq!((left, game.get("bl")), (vec![(12, 6)], 988.0));
}
