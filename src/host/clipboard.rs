//! The desktop's clipboard.

use anyhow::{Context, Result, ensure};

/// Far more than any listing that fits the machine.
const MOST_BYTES: usize = 1 << 20;

/// It is opened when first used, and stays open: under X11 what was copied goes with it.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> Result<()> {
        self.open()?.set_text(text).context("cannot copy")
    }

    pub fn text(&mut self) -> Result<String> {
        let text = self.open()?.get_text().ok().context("the clipboard holds no text")?;
        ensure!(
            text.len() <= MOST_BYTES,
            "the clipboard holds over 1 MiB, which is too much to paste"
        );
        Ok(text)
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard> {
        let open = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        Ok(self.0.insert(open.context("there is no clipboard")?))
    }
}
