//! `plus4 build -o game.html`, and `plus4 studio --export`.

use super::{Folder, data_in};

#[test]
fn a_ten_liner_is_one_small_file_that_is_always_the_same() {
    let folder = Folder::new();
    folder.stdout("build b-breakout -o a.html");
    folder.stdout("build b-breakout -o b.HTM");
    let page = folder.read("a.html");
    assert!(page.len() <= 400_000, "{} bytes", page.len());
    assert!(page == folder.read("b.HTM"));
    let data = data_in(&page);
    assert_eq!(data["title"], "B-Breakout");
    assert_eq!(data["listing"]["category"], "PUR-80");
    assert_eq!(data["listing"]["lines"][0]["length"], 76);
}

#[test]
fn a_title_and_a_program_cannot_end_their_elements() {
    let folder = Folder::new();
    folder.write("a.bas", "10 print\"</script><!--\":j=joy(1)");
    let data = folder.page_data("a.bas --title </title><i>&lt;");
    assert_eq!(data["title"], "</title><i>&lt;");
    assert_eq!(data["listing"]["lines"][0]["typed"], "10 print\"</script><!--\":j=joy(1)");
    assert_eq!(data["controls"], "The program reads the joystick.");
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert!(page.contains("<title>&lt;/title>&lt;i>&amp;lt;</title>"));
}

#[test]
fn a_disk_goes_along_only_if_the_program_can_read_it() {
    let folder = Folder::new();
    folder.write("a.bas", "10 print \"open\"");
    folder.write("b.bas", "10 dload \"a\"");
    folder.stdout("build a.bas -o both.d64");
    folder.stdout("build b.bas -o both.d64");
    assert!(folder.page_data("both.d64 --program a")["setup"]["disk"].is_null());
    assert!(folder.page_data("both.d64 --program b")["setup"]["disk"].is_string());
}

#[test]
fn a_line_that_hangs_a_real_machine_is_told_of() {
    let folder = Folder::new();
    for (length, is_told) in [(249, false), (250, true)] {
        folder.write("a.bas", format!("10 rem{}", "x".repeat(length)));
        for output in ["a.prg", "a.d64", "a.html"] {
            let outcome = folder.plus4(&format!("build a.bas -o {output}"));
            assert_eq!((outcome.code, outcome.stderr.contains("251")), (Some(0), is_told));
        }
        let outcome = folder.plus4("pack a.bas -o a.zip");
        assert_eq!((outcome.code, outcome.stdout.contains("251")), (Some(is_told.into()), is_told));
    }
}

#[test]
fn no_page_replaces_a_program_or_a_site() {
    let folder = Folder::new();
    folder.write("index.html", "10 end");
    folder.assert_refused("build index.html -o ./index.html", "the program itself");
    folder.assert_refused("studio --export .", "another page");
    assert_eq!(folder.read("index.html"), b"10 end");
    folder.stdout("studio --export site");
    folder.stdout("studio --export site --ntsc");
    assert_eq!(data_in(&folder.read("site/index.html"))["standard"], "Ntsc");
}
