//! The web pages, as far as they can be tried with no browser. `web/tests` has the rest.

mod cores;
#[path = "../support/folder.rs"]
#[allow(dead_code)]
mod folder;
mod page;
mod server;

use folder::Folder;
use serde_json::Value;

/// What plus4 wrote into a page for its script.
fn data_in(page: &[u8]) -> Value {
    let page = std::str::from_utf8(page).unwrap();
    let (_, rest) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

impl Folder {
    fn page_data(&self, arguments: &str) -> Value {
        self.stdout(&format!("build {arguments} -o page.html"));
        data_in(&self.read("page.html"))
    }
}
