//! The templates and cores that `npm run build` left in `web/dist`. They are committed, so that
//! installing plus4 needs neither Node nor a WebAssembly target.

use miniz_oxide::inflate::decompress_to_vec_zlib;

use super::Template;

pub fn player() -> Template {
    template(
        include_bytes!("../../../web/dist/player.html.zz"),
        include_str!("../../../web/dist/player.core"),
    )
}

pub fn studio() -> Template {
    template(
        include_bytes!("../../../web/dist/studio.html.zz"),
        include_str!("../../../web/dist/studio.core"),
    )
}

fn template(html: &[u8], core: &str) -> Template {
    let html = decompress_to_vec_zlib(html).expect("the build deflated it");
    Template { html: String::from_utf8_lossy(&html).into(), core: core.into() }
}
