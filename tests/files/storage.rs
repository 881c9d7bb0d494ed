//! `--disk`: what a program saves lasts, and nothing outside the disk is read or harmed.

use super::{Folder, prg};

const WRITE: &str = "1 open2,8,2,\"score,s,w\":print#2,\"high\":print\"=\"ds:close2";
const READ: &str = "1 open2,8,2,\"score\":input#2,a$:close2:print\"=\"a$";

/// What a program prints after its `=`.
fn result(folder: &Folder, listing: &str, disk: &str) -> String {
    folder.write("test.bas", listing);
    after_equals(&folder.stdout(&format!("test.bas --headless --disk {disk}")))
}

fn after_equals(screen: &str) -> String {
    screen.split('=').nth(1).unwrap().split('│').next().unwrap().trim().into()
}

fn names(folder: &Folder, inner: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(inner)).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn files_last_from_one_run_to_the_next() {
    for disk in ["disk", "a.d64", "a.d81"] {
        let folder = Folder::new();
        assert_eq!(result(&folder, WRITE, disk), "0");
        assert_eq!(result(&folder, WRITE, disk), "63");
        let unfinished = "1 open2,8,2,\"@:score,w\":print#2,\"low\":print\"=\"ds";
        assert_eq!(result(&folder, unfinished, disk), "0");
        assert_eq!(result(&folder, READ, disk), "HIGH");
        let shuffle = "1 rename\"score\"to\"a\":copy\"a\"to\"b\":scratch\"a\":print\"=\"ds";
        assert_eq!(result(&folder, shuffle, disk), "1");
        assert_eq!(result(&folder, READ, disk), "");
        assert_eq!(result(&folder, &READ.replace("score", "?"), disk), "HIGH");
    }
}

#[test]
fn a_name_stays_inside_the_folder() {
    let folder = Folder::new();
    folder.write("secret.seq", "mine");
    let save = "1 dsave\"../x\":dsave\"/x\":dsave\"..\":open2,8,2,\"../secret\":print\"=\"ds";
    assert_eq!(result(&folder, save, "disk"), "62");
    assert_eq!(names(&folder, "."), ["disk", "secret.seq", "test.bas"]);
    assert_eq!(names(&folder, "disk"), ["%2e.%2fx.prg", "%2e..prg", "%2fx.prg"]);
    assert_eq!(folder.read("disk/%2fx.prg"), prg(save));
    assert_eq!(result(&folder, "1 open2,8,2,\"../x\":print\"=\"ds", "disk"), "0");
}

#[cfg(unix)]
#[test]
fn a_link_is_neither_read_nor_written() {
    let folder = Folder::new();
    folder.write("secret", "mine");
    std::fs::create_dir(folder.path("disk")).unwrap();
    std::os::unix::fs::symlink("../secret", folder.path("disk/score.seq")).unwrap();
    assert_eq!(result(&folder, READ, "disk"), "");
    folder.write("test.bas", WRITE.replace("score", "@:score"));
    folder.assert_refused("test.bas --headless --disk disk", "cannot save");
    assert_eq!(folder.read("secret"), b"mine");
    assert_eq!(names(&folder, "disk"), ["score.seq"]);
}

#[test]
fn a_folder_s_other_files_can_be_read_but_not_harmed() {
    let folder = Folder::new();
    folder.write("disk/Notes.txt", "HELLO\r");
    folder.write("disk/next.bas", "1 print\"=next\"");
    assert_eq!(result(&folder, &READ.replace("score", "notes.txt"), "disk"), "HELLO");
    assert_eq!(result(&folder, "1 dload\"next*\"", "disk"), "NEXT");
    for harm in ["header\"x\",d0", "dsave\"@next.bas\"", "rename\"next.bas\"to\"x\""] {
        assert_eq!(result(&folder, &format!("1 scratch\"*\":{harm}:print\"=\"ds"), "disk"), "26");
    }
    assert_eq!(names(&folder, "disk"), ["Notes.txt", "next.bas"]);
}

#[test]
fn a_program_from_an_image_reads_it_and_leaves_it_alone() {
    let folder = Folder::new();
    folder.write("game.bas", format!("0 dsave\"x\"\n{READ}"));
    folder.stdout("build game.bas -o a.d64");
    assert_eq!(result(&folder, WRITE, "a.d64"), "0");
    let image = folder.read("a.d64");
    assert_eq!(after_equals(&folder.stdout("a.d64 --headless")), "HIGH");
    assert!(folder.read("a.d64") == image);
}

#[test]
fn a_file_that_is_no_disk_is_refused() {
    let folder = Folder::new();
    folder.write("a.d64", "text");
    folder.write("a.txt", "text");
    folder.assert_refused("--headless --disk a.d64", "no disk image");
    folder.assert_refused("--headless --disk a.txt", "neither a folder nor");
}

#[test]
fn a_relative_file_lasts() {
    let at = |record| format!("1 open2,8,2,\"r,l,\"+chr$(50):open1,8,15,\"p2\"+chr$({record})");
    for disk in ["disk", "a.d64", "a.d81"] {
        let folder = Folder::new();
        for record in [3, 40] {
            let write = format!("{}:print#2,\"n{record}\":close2:print\"=\"ds", at(record));
            assert_eq!(result(&folder, &write, disk), "0");
        }
        for record in [3, 40] {
            let read = format!("{}:input#2,a$:print\"=\"a$", at(record));
            assert_eq!(result(&folder, &read, disk), format!("N{record}"));
        }
    }
}

#[test]
fn a_folder_s_sectors_can_be_read_but_not_written() {
    let folder = Folder::new();
    folder.write("disk/score.seq", "HIGH\r");
    let read = "1 open2,8,2,\"#\":open1,8,15,\"u1 2 0 17 0\":get#2,a$,a$:input#2,a$";
    let write = "print#1,\"u2 2 0 17 1\":print\"=\"a$ds";
    assert_eq!(result(&folder, &format!("{read}:{write}"), "disk"), "HIGH 26");
}

#[test]
fn a_name_that_windows_keeps_for_a_device_is_escaped() {
    let folder = Folder::new();
    let save =
        "1 dsave\"con\":dsave\"aux.x\":dsave\"nul \":dsave\"com1\":dsave\"cone\":print\"=\"ds";
    assert_eq!(result(&folder, save, "disk"), "0");
    let escaped = ["%41ux.x.prg", "%43om1.prg", "%43on.prg", "%4eul .prg", "cone.prg"];
    assert_eq!(names(&folder, "disk"), escaped);
    assert_eq!(result(&folder, "1 open2,8,2,\"con\":print\"=\"ds", "disk"), "0");
}

#[test]
fn a_write_protected_image_refuses_every_change() {
    let folder = Folder::new();
    assert_eq!(result(&folder, WRITE, "a.d64"), "0");
    let mut permissions = folder.path("a.d64").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.d64"), permissions).unwrap();
    let image = folder.read("a.d64");
    for harm in ["dsave\"x\"", "scratch\"*\"", "collect", "open1,8,15,\"b-a 0 1 0\""] {
        assert_eq!(result(&folder, &format!("1 {harm}:print\"=\"ds"), "a.d64"), "26", "{harm}");
    }
    assert_eq!(result(&folder, READ, "a.d64"), "HIGH");
    assert!(folder.read("a.d64") == image);
}

#[test]
fn what_a_killed_save_left_is_cleared() {
    for disk in ["disk", "disk/a.d64"] {
        let folder = Folder::new();
        folder.write("disk/.plus4-abc123.tmp", "half");
        folder.write("disk/.mine.tmp", "mine");
        assert_eq!(result(&folder, WRITE, disk), "0");
        let names = names(&folder, "disk");
        assert!(names.len() == 2 && names[0] == ".mine.tmp", "{names:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_sound_or_a_picture_can_go_down_a_pipe() {
    let folder = Folder::new();
    folder.write("beep.bas", "1 vol8:sound1,500,9");
    for kind in ["wav", "png", "gif", "ram"] {
        folder.stdout(&format!("beep.bas --headless --{kind} beep.{kind}"));
        let arguments = format!("beep.bas --headless --{kind} /dev/stdout");
        let piped = folder.command(super::folder::PLUS4, &arguments).output().unwrap();
        assert!(piped.stdout == folder.read(&format!("beep.{kind}")), "{kind}");
    }
}
