//! All that the BASIC 10Liner Contest asks of an entry, as one ZIP.

mod papers;

use std::io::{self, Write};

use miniz_oxide::deflate::{CompressionLevel, compress_to_vec};
use rawzip::{CompressionMethod, ZipArchiveWriter, time::UtcDateTime};

use super::capture;
use super::check::{self, Category};
use super::page::{Game, Template};
use super::player::Player;
use super::report::Report;
use super::script::{self, Event, Trigger};
use super::source::SourceMap;
use crate::formats::disk::{Disk, File, Format, Image, Kind};
use crate::formats::{Listing, Program, ReadError, notation};
use crate::machine::{Machine, Until};
use crate::ted::Picture;

/// When the screenshot is taken, if no script says.
const SCREENSHOT_SECONDS: f64 = 10.0;
/// The start of 1980, the earliest that a ZIP can say, in seconds since 1970.
const DATE: i64 = 315_532_800;

pub struct Entry<'a> {
    pub game: Game<'a>,
    /// What the program is called on its disk, as [`disk_name`] gives it.
    pub name: &'a [u8],
    pub screenshot: Picture,
    /// The author's own, in place of a form to fill in.
    pub description: Option<Vec<u8>>,
}

/// A file of the entry: its name, and its bytes.
pub type Member = (String, Vec<u8>);

/// What to call a program on a disk, after its file's name without the ending.
pub fn disk_name(stem: &str) -> Vec<u8> {
    let plain = |c: char| if c.is_ascii_alphanumeric() || " .".contains(c) { c } else { '-' };
    stem.chars().map(|c| plain(c).to_ascii_uppercase() as u8).collect()
}

/// A new disk with only this program on it.
pub fn disk_with(name: &[u8], program: &Program) -> Result<Vec<u8>, ReadError> {
    let file = File::new(name, Kind::Program, &program.to_prg());
    let label = Disk { title: file.name.clone(), ..Disk::default() };
    let mut image = Image::blank(Format::D64, &label);
    image.write(&file)?;
    Ok(image.bytes().into())
}

/// The category that a source names, or else the strictest that the program fits.
pub fn category_of(listing: &Listing, map: &SourceMap) -> Option<Category> {
    map.category().or_else(|| check::check(listing, None).categories.first().copied())
}

pub fn category_name(category: Option<Category>) -> &'static str {
    category.map_or("WILD", Category::name)
}

/// Plays the game up to its screenshot, or says what went wrong on the way.
pub fn screenshot(
    game: &Game,
    script: Option<Vec<Event>>,
    seconds: Option<f64>,
) -> Result<Picture, String> {
    let mut machine = game.machine.clone();
    let limit = match (seconds, &script) {
        (None, Some(events)) => limit_for(events, &machine),
        _ => script::limit_after(seconds.unwrap_or(SCREENSHOT_SECONDS), &machine),
    };
    let mut player = Player::new(script.unwrap_or_default(), limit);
    player.check_asserts(game.map);
    let stopped = player.play(&mut machine);
    let failure = Report::new(&machine, &player, stopped, game.map).failure();
    failure.map_or_else(|| Ok(machine.picture()), Err)
}

/// The usual limit, counted from the last frame that the script names if that comes later.
fn limit_for(events: &[Event], machine: &Machine) -> Until {
    let usual = script::default_limit(events, machine);
    let last = events.iter().fold(0, |frame: u64, event| match event.trigger {
        Trigger::Frame(named) => frame.max(named),
        Trigger::After(frames) => frame.saturating_add(frames),
        _ => frame,
    });
    if last < usual.frame {
        usual
    } else {
        Until { frame: usual.frame.saturating_add(last), ..usual }
    }
}

/// What the entry's files are called, before their endings.
pub fn stem(name: &[u8]) -> String {
    notation::from_petscii(&File::new(name, Kind::Program, &[]).name)
}

impl Entry<'_> {
    pub fn members(self, player: &Template) -> io::Result<Vec<Member>> {
        let Self { game, name, screenshot, description } = self;
        let (stem, program) = (stem(name), &game.listing.program);
        let description = description.unwrap_or_else(|| papers::form(&stem, &game).into());
        let mut members = vec![
            (format!("{stem}.d64"), disk_with(name, program).map_err(io::Error::other)?),
            (format!("{stem}.prg"), program.to_prg()),
            (format!("{stem}.png"), capture::png(&screenshot)?),
            (format!("{stem}.html"), game.page(player).into()),
            ("listing.txt".into(), papers::proof(&game).into()),
        ];
        if game.map.is_source() {
            members.push((format!("{stem}.p4b"), (game.map.rows().join("\n") + "\n").into()));
        }
        members.push(("description.txt".into(), description));
        Ok(members)
    }
}

/// Every file has the same date, so that the same entry gives the same bytes.
pub fn zip(members: &[Member]) -> Result<Vec<u8>, rawzip::Error> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in members {
        let file = zip.new_file(name.as_str()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.last_modified(UtcDateTime::from_unix(DATE)).start()?;
        entry.write_all(&compress_to_vec(bytes, CompressionLevel::DefaultLevel as u8))?;
        let mut checksum = config.wrap(io::sink());
        checksum.write_all(bytes)?;
        entry.finish(checksum.finish()?.1)?;
    }
    zip.finish()
}
