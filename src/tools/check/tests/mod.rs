//! `check` through the interface that needs no host.

mod against_the_machine;
#[rustfmt::skip]
mod kinds;

use super::{Category, Verdict};
use crate::tools::source::Options;

fn verdict(listing: &str, category: Option<Category>) -> Verdict {
    super::file("a.bas", listing.as_bytes(), &Options { category, ..Options::default() })
}
