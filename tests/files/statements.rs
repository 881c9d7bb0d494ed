//! BASIC's file statements, typed at the prompt of a machine with an empty disk.

use plus4::{Key, Machine, Model, Status};

/// Types each line and returns the screen's rows, joined by `|`. `{clear}` starts afresh.
fn typed(lines: &[&str]) -> String {
    let mut machine = Machine::new(Model::Plus4);
    for line in ["print\"{clear}\""].iter().chain(lines) {
        machine.type_keys(&format!("{line}{{return}}")).unwrap();
        assert!((0..500).any(|_| machine.run_frame() == Status::Idle), "{line} never ends");
    }
    rows(&machine)
}

fn rows(machine: &Machine) -> String {
    let screen = machine.screen_text();
    screen.lines().map(str::trim_end).collect::<Vec<_>>().join("|").trim_matches('|').into()
}

/// What a program prints.
fn printed(statements: &[&str]) -> String {
    let lines: Vec<_> = (1..).zip(statements).map(|(at, line)| format!("{at} {line}")).collect();
    let mut machine = Machine::new(Model::Plus4);
    machine.load(&plus4::Program::from_listing(&lines.join("\n")).unwrap()).unwrap();
    assert!((0..5000).any(|_| machine.run_frame() == Status::Idle));
    rows(&machine).trim_end_matches("READY.").trim_end_matches('|').into()
}

#[test]
fn a_program_is_saved_verified_and_loaded() {
    let screen = typed(&["1?7", "dsave\"a\"", "new", "{clear}dload\"a\"", "verify\"a\",8", "run"]);
    let load = "DLOAD\"A\"||SEARCHING FOR 0:A|LOADING|READY.";
    let verify = "VERIFY\"A\",8||SEARCHING FOR A|VERIFYING|OK||READY.";
    assert_eq!(screen, format!("{load}|{verify}|RUN| 7||READY."));
    assert!(typed(&["1?7", "save\"a\",8", "1?8", "verify\"a\",8"]).contains("?VERIFY ERROR"));
    assert!(typed(&["dload\"no\"", "?st;ds"]).contains("FOUND ERROR|READY.|?ST;DS| 2  62"));
}

#[test]
fn nothing_is_replaced_without_an_at_sign() {
    let save = |name| ["1?1", "dsave\"a\"", "1?2", name, "?ds$", "dload\"a\"", "run"];
    let kept = typed(&save("dsave\"a\""));
    assert!(kept.contains("63, FILE EXISTS,00,00") && kept.ends_with("RUN| 1||READY."), "{kept}");
    assert!(typed(&save("dsave\"@a\"")).ends_with("RUN| 2||READY."));
}

#[test]
fn load_in_a_program_runs_it_again_with_its_variables() {
    let write = "open2,8,1,\"c\":print#2,chr$(0)chr$(64)\"*\";:close2";
    let load = format!("ifa=0thena=1:{write}:load\"c\",8,1");
    assert_eq!(printed(&[&load, "printa;peek(16384)"]), " 1  42");
}

#[test]
fn input_splits_lines_and_st_tells_of_the_end() {
    let screen = printed(&[
        "open2,8,2,\"f,s,w\":print#2,\"one\":print#2,2:print#2,\"a,b:c\":print#2",
        "print#2,chr$(34)\"x,y\"chr$(34):print#2,\"last\";:close2:open2,8,2,\"f\"",
        "fori=1to6:input#2,a$:printa$\"/\"st:next",
    ]);
    assert_eq!(screen, "ONE/ 0|2 / 0|A/ 0|X,Y/ 0|LAST/ 64|LAST/ 2");
}

#[test]
fn get_reads_bytes_and_append_adds_them() {
    let screen = printed(&[
        "open2,8,2,\"f,w\":print#2,chr$(0);:close2:open130,8,2,\"f,a\":print#130:close130",
        "open2,8,2,\"f\":fori=1to4:get#2,a$:printlen(a$);asc(a$);st:next",
    ]);
    assert_eq!(screen, " 0  0  0| 1  13  0| 1  10  64| 1  13  2");
}

#[test]
fn the_directory_shows_each_file() {
    let screen = printed(&[
        "header\"test disk\",d0,iab:dsave\"hello\":open2,8,2,\"data,s,w\":close2",
        "open3,8,3,\"open,s,w\":directory:directory d0,u(8),\"d*\"",
    ]);
    let (title, data) = ("0 \"TEST DISK       \" AB 2A", "1    \"DATA\"             SEQ");
    let (hello, open) = ("1    \"HELLO\"            PRG", "0    \"OPEN\"            *SEQ");
    let free = "662 BLOCKS FREE.";
    assert_eq!(screen, [title, hello, data, open, free, title, data, free].join("|"));
    let listed = typed(&["load\"$\",8", "{clear}list"]);
    assert_eq!(listed, "LIST||0 \"PLUS4           \" P4 2A|664 BLOCKS FREE.||READY.");
}

#[test]
fn scratch_asks_at_the_prompt() {
    let lines = |reply| ["dsave\"c1\":dsave\"c2\"", "{clear}scratch\"c*\"", reply];
    let deleted = "SCRATCH\"C*\"|ARE YOU SURE?Y|01, FILES SCRATCHED,02,00||READY.";
    assert_eq!(typed(&lines("y")), deleted);
    assert_eq!(typed(&lines("n")), "SCRATCH\"C*\"|ARE YOU SURE?N|READY.");
}

#[test]
fn the_drive_reports_on_what_it_is_asked() {
    for (statements, status) in [
        ("rem", "73,CBM DOS V2.6 TDISK,00,00"),
        ("dsave\"a\":rename\"a\"to\"b\":copy\"b\"to\"c\":verify\"c\",8", "00, OK,00,00"),
        ("rename\"a\"to\"b\"", "62, FILE NOT FOUND,00,00"),
        ("dsave\"a\":copy d0,\"a\" to d0,\"a\" on u8", "63, FILE EXISTS,00,00"),
        ("dsave\"a\":open2,8,2,\"a,s\"", "64, FILE TYPE MISMATCH,00,00"),
        ("dsave\"a*\"", "33,SYNTAX ERROR,00,00"),
        ("backup d0 to d1", "31,SYNTAX ERROR,00,00"),
        ("dsave\"a\",d1", "31,SYNTAX ERROR,00,00"),
        ("open2,8,2,\"a,l,\"+chr$(4):print#2,\"four\"", "51,OVERFLOW IN RECORD,00,00"),
        ("open2,8,2,\"a,l,\"+chr$(99):open1,8,15,\"p2 z1\":print#2", "52, FILE TOO LARGE,00,00"),
        ("open2,8,2,\"a,w\":clr:open3,8,3,\"a\"", "60, WRITE FILE OPEN,00,00"),
        ("open2,8,2,\"a,w\":collect:open3,8,3,\"a\"", "62, FILE NOT FOUND,00,00"),
        ("fori=2to5:openi,8,i,str$(i)+\",w\":next", "70,NO CHANNEL,00,00"),
        ("fori=0to144:dsave(str$(i)):next", "72, DISK FULL,00,00"),
        ("open2,8,2,\"a,w\":do:print#2,spc(255):loopuntilst", "72, DISK FULL,00,00"),
        ("dsave\"a\":open1,8,15:print#1,\"s0:a\"", "01, FILES SCRATCHED,01,00"),
    ] {
        let screen = printed(&[statements, "a=ds:b=fre(0):printds$:printa=val(ds$)"]);
        assert_eq!(screen, format!("{status}|-1"), "{statements}");
    }
    assert_eq!(printed(&["open1,8,15,\"i\":input#1,a,b$,c,d:printa;b$;c;d;st"]), " 0 OK 0  0  64");
}

#[test]
fn misuse_is_a_basic_error() {
    for (statements, error) in [
        ("open1,3:open1,3", "FILE OPEN"),
        ("fori=1to11:openi,3:next", "TOO MANY FILES"),
        ("print#1", "FILE NOT OPEN"),
        ("open1,0:print#1", "NOT OUTPUT FILE"),
        ("open4,4:print#4", "DEVICE NOT PRESENT"),
        ("directory u9", "DEVICE NOT PRESENT"),
        ("load\"a\",3", "ILLEGAL DEVICE NUMBER"),
        ("save\"\",8", "MISSING FILE NAME"),
        ("dload\"\"", "ILLEGAL QUANTITY"),
        ("dload\"seventeen letters\"", "STRING TOO LONG"),
        ("dload\"@a\"", "SYNTAX"),
        ("dload\"a\",d0,d0", "SYNTAX"),
        ("header\"a\"", "SYNTAX"),
        ("open2,8,2,\"a,w\":print#2,\"x\":close2:open2,8,2,\"a\":input#2,a", "FILE DATA"),
        ("open2,8,2,\"a,w\":print#2,spc(89):close2:open2,8,2,\"a\":input#2,a$", "STRING TOO LONG"),
    ] {
        assert_eq!(printed(&[statements]), format!("?{error} ERROR IN 1"), "{statements}");
    }
}

#[test]
fn cmd_sends_a_listing_to_a_file_until_print_ends_it() {
    let screen = printed(&[
        "open2,8,2,\"l,w\":cmd2:list1:print#2:close2",
        "open2,8,2,\"l\":input#2,a$:printa$",
    ]);
    assert_eq!(screen, "1 OPEN2");
}

#[test]
fn the_screen_can_be_read() {
    let read = "print\"hello, world{home}\";:open3,3:input#3,a$,b$:printa$len(b$)";
    assert_eq!(printed(&[read]), "HELLO, WORLD|HELLO 33");
}

#[test]
fn only_stop_ends_the_wait_for_a_tape() {
    let mut machine = Machine::new(Model::Plus4);
    machine.type_keys("{clear}save{return}").unwrap();
    assert!((0..50).all(|_| machine.run_frame() == Status::Running));
    machine.set_key(Key::named("stop").unwrap(), true);
    assert!((0..50).any(|_| machine.run_frame() == Status::Idle));
    assert_eq!(rows(&machine), "SAVE||PRESS PLAY & RECORD ON TAPE|?BREAK  ERROR|READY.");
}

#[test]
fn the_copy_of_the_status_takes_room_until_the_drive_is_used() {
    let statements = "a=0:a=fre(0):printds$(1):printa-fre(0):dsave\"a\":printa-fre(0)";
    assert_eq!(
        printed(&[&format!("dimds$(1):{statements}")]),
        "73,CBM DOS V2.6 TDISK,00,00| 42| 0"
    );
}
