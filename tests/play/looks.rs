//! How the screen looks in a terminal.

use super::tty::Tty;
use super::{Folder, colour, wait_until};

/// Switches to a font in which `#` is a brick, `&` a heart and the rest blank, for a row of each.
const REDRAWN: &str = "1 for i=0 to 7:read h:poke 14640+i,h:poke 14616+i,-254*(i<7):next\n\
                       2 print\"{red}###{down}{3 left}&&\":data 108,254,254,254,124,56,16,0\n\
                       3 poke 65298,peek(65298)and 251:poke 65299,56\n4 goto 4";

#[test]
fn redrawn_bricks_have_mortar_and_hearts_are_hearts() {
    let folder = Folder::with(REDRAWN);
    let screen = Tty::start(&folder, "game.bas").expect("▕▕▕").expect("♥♥").screen();
    let brick = screen.cell(1, 2).unwrap();
    assert_eq!((brick.bgcolor(), brick.fgcolor()), (colour(0x32), colour(0x71)));
    assert!(brick.underline());
}

#[test]
fn text_grows_with_the_terminal() {
    let folder = Folder::with("1 print\"ab\":poke 4071,160\n2 goto 2");
    let mut tty = Tty::start(&folder, "game.bas");
    tty.expect("AB").resize(80, 50).expect("A B").resize(160, 50);
    let is_braille = |glyph| ('⠁'..='⣿').contains(&glyph);
    wait_until("letters in dots", || tty.screen().contents().contains(is_braille));
    wait_until("the corner", || tty.screen().cell(49, 159).unwrap().bgcolor() == colour(0));
}

#[test]
fn a_terminal_of_24_rows_shows_the_top_row_and_the_bottom_one() {
    let sparse = "1 print\"top\":char 1,0,24,\"bottom\"\n2 goto 2";
    let full = "1 for i=0 to 23:char 1,0,i,\"top\"+str$(i):next:char 1,0,24,\"bottom\"\n2 goto 2";
    for listing in [sparse, full] {
        let folder = Folder::with(listing);
        let mut tty = Tty::start(&folder, "game.bas");
        let shown = tty.expect("BOTTOM").resize(80, 24).expect("BOTTOM").screen().contents();
        assert_eq!(shown.matches("TOP").count(), if listing == full { 24 } else { 1 });
    }
}

#[test]
fn a_bitmap_is_drawn_in_blocks_with_its_text_below() {
    let folder = Folder::with(
        "1 graphic 2,1:draw 1,0,0 to 319,0:char 1,0,5,\"x\":print\"{22 down}text\":getkey a$:graphic 1:getkey a$",
    );
    let mut tty = Tty::start(&folder, "game.bas");
    assert!(!tty.expect(&"▀".repeat(40)).expect("TEXT").screen().contents().contains(" X"));
    tty.send("a").expect(&"▀".repeat(80));
}

#[test]
fn a_redrawn_brick_stays_solid_and_a_redrawn_dot_stays_visible() {
    let folder = Folder::with(
        "1 for i=0 to 6:poke 14848+i,254:next:poke 14856,128:poke 3072,64:poke 3073,65\n\
         2 poke 2048,50:poke 65298,peek(65298)and 251:poke 65299,56\n3 goto 3",
    );
    let mut tty = Tty::start(&folder, "game.bas");
    let screen = tty.expect("▘").screen();
    let brick = screen.cell(1, 2).unwrap();
    assert_eq!((brick.contents(), brick.bgcolor()), ("▕", colour(50)));
}

#[test]
fn the_upper_half_of_a_font_of_256_is_graphics() {
    let folder = Folder::with(
        "1 poke 13320,128:poke 3072,129:poke 65287,136\n\
         2 poke 65298,peek(65298)and 251:poke 65299,48\n3 goto 3",
    );
    let screen = Tty::start(&folder, "game.bas").expect("▘").screen();
    assert_eq!(screen.cell(1, 2).unwrap().contents(), "▘");
}
