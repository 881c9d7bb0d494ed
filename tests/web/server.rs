//! What `plus4 studio FILE` lets a request do.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use super::{Folder, folder::PLUS4};

struct Studio {
    process: Child,
    host: String,
    authorization: String,
}

impl Studio {
    fn serve(folder: &Folder, file: &str) -> Self {
        let mut command = folder.command(PLUS4, &format!("studio {file} --no-open --port 0"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = address.unwrap().unwrap();
        let (host, key) = address.trim_start_matches("http://").split_once("/#key=").unwrap();
        assert!(host.starts_with("127.0.0.1:"));
        Self { process, host: host.into(), authorization: format!("Bearer {key}") }
    }

    /// The status, and all of the response. The request is the page's own, but for `changes`.
    fn ask(&self, request: &str, changes: &[(&str, &str)], body: &[u8]) -> (u16, String) {
        let length = body.len().to_string();
        let usual = [
            ("Host", &*self.host),
            ("Authorization", &self.authorization),
            ("Content-Length", &length),
        ];
        let kept = usual.iter().filter(|(name, _)| changes.iter().all(|change| change.0 != *name));
        let headers: String =
            kept.chain(changes).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.0\r\n{headers}\r\n").unwrap();
        stream.write_all(body).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        let response = String::from_utf8_lossy(&response);
        (response[9..12].parse().unwrap(), response.into())
    }

    fn tag(&self) -> String {
        let response = self.ask("GET /file", &[], b"").1;
        response.lines().find_map(|line| line.strip_prefix("ETag: ")).unwrap().into()
    }

    fn save(&self, text: &[u8]) -> u16 {
        self.ask("PUT /file", &[("If-Match", &self.tag())], text).0
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn only_its_own_page_reaches_the_file() {
    let folder = Folder::new();
    folder.write("a.bas", "10 rem mine");
    folder.write("b.bas", "10 rem other");
    let studio = Studio::serve(&folder, "a.bas");
    let (tag, port) = (studio.tag(), studio.host.split_once(':').unwrap().1);
    let renamed = format!("site.example:{port}");
    for stranger in [
        ("Authorization", "Bearer "),
        ("Host", &renamed),
        ("Origin", "http://site.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ] {
        for request in ["GET /file", "PUT /file", "OPTIONS /file"] {
            let (status, response) = studio.ask(request, &[stranger, ("If-Match", &tag)], b"lost");
            assert_eq!(status, 403, "{request} {stranger:?}");
            assert!(!response.contains("mine") && !response.contains("Access-Control"));
        }
    }
    for request in ["GET /b.bas", "GET /file/../b.bas", "PUT /b.bas", "DELETE /file"] {
        assert_eq!(studio.ask(request, &[], b"").0, 404);
    }
    let (status, page) = studio.ask("GET /", &[("Authorization", "")], b"");
    assert_eq!(status, 200);
    assert!(!page.contains("10 rem mine") && !page.contains(&studio.authorization[7..]));
    assert_eq!(folder.read("a.bas"), b"10 rem mine");
}

#[test]
fn a_save_replaces_only_what_the_page_has_seen_and_only_with_text() {
    let folder = Folder::new();
    let studio = Studio::serve(&folder, "new.p4b");
    let first = studio.tag();
    assert!(!folder.path("new.p4b").exists());
    assert_eq!(studio.save(b"print 1\n"), 200);
    assert_eq!(studio.ask("PUT /file", &[("If-Match", &first)], b"lost").0, 412);
    assert_eq!(studio.ask("PUT /file", &[], b"lost").0, 412);
    assert_eq!(studio.save(b"\xff"), 400);
    assert_eq!(studio.save(&vec![b'x'; 5 << 20]), 413);
    assert_eq!(folder.read("new.p4b"), b"print 1\n");
}

#[test]
fn a_file_that_the_editor_cannot_hold_whole_is_never_written() {
    let folder = Folder::new();
    folder.write("latin.bas", b"10 rem caf\xe9");
    folder.stdout("build b-breakout -o a.prg");
    for name in ["latin.bas", "a.prg"] {
        let before = folder.read(name);
        assert_eq!(Studio::serve(&folder, name).save(b"10 end"), 403);
        assert_eq!(folder.read(name), before);
    }
    folder.assert_refused("studio nowhere/a.p4b --no-open", "does not exist");
    folder.assert_refused("studio missing.prg --no-open", "cannot read");
}
