//! Listings, images, and files from BASIC. Expected bytes follow the formats' descriptions, and
//! expected screens what a Plus/4 with a 1551 shows.

#[path = "../support/folder.rs"]
mod folder;
mod images;
mod listings;
mod random;
mod recorded;
mod statements;
mod storage;

use folder::Folder;

fn prg(listing: &str) -> Vec<u8> {
    plus4::Program::from_listing(listing).unwrap().to_prg()
}
