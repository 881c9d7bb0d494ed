//! Programs that were run on the reference with a 1551 and a blank disk. `recorded.txt` is in the
//! format of the conformance cases, and `tools/record.py --drive` fills it in.

use super::Folder;
use rayon::prelude::*;

/// Where a `.d64` has its map, which the directory's first sector follows.
const MAP: usize = 357 * 256;
/// A disk's turning is not modelled, only its average.
const TOLERANCE: f64 = 0.3;
const MEDIAN_TOLERANCE: f64 = 0.08;

struct Case(&'static str);

impl Case {
    fn all() -> Vec<Self> {
        include_str!("recorded.txt").split("\n\n").map(Self).collect()
    }

    fn part(&self, mark: char) -> String {
        let rows = self.0.lines().filter_map(|row| row.strip_prefix(mark));
        rows.map(|row| row.get(1..).unwrap_or_default()).collect::<Vec<_>>().join("\n")
    }

    fn fact(&self, name: &str) -> Option<String> {
        let value = |fact: &str| Some(fact.strip_prefix(name)?.strip_prefix('=')?.to_owned());
        self.part('?').split(' ').find_map(value)
    }

    /// Runs the program, checks its screen, and gives the emulated seconds.
    fn run(&self, folder: &Folder, options: &str) -> f64 {
        folder.write("case.bas", self.part('|'));
        folder.plus4(&format!(
            "case.bas --headless --seconds 99 --ram ram --report report {options}"
        ));
        let screen = &folder.read("ram")[0x0C00..][..1000];
        assert_eq!(Some(crc(screen)), self.fact("screen"), "{options}\n{}", self.0);
        let report: serde_json::Value = serde_json::from_slice(&folder.read("report")).unwrap();
        report["seconds"].as_f64().unwrap()
    }
}

fn crc(bytes: &[u8]) -> String {
    format!("{:x}", crc32fast::hash(bytes))
}

/// The map, and each used entry without the bytes that the drive uses as scratch.
fn layout(image: &[u8]) -> Vec<u8> {
    let entries = image[MAP + 256..][..256].chunks(32).filter(|entry| entry[2] != 0);
    let entries = entries.flat_map(|entry| [&entry[2..24], &entry[30..]]);
    [&image[MAP..][..256]].into_iter().chain(entries).collect::<Vec<_>>().concat()
}

#[test]
fn each_program_leaves_the_real_screen_and_disk() {
    Case::all().par_iter().for_each(|case| {
        let folder = Folder::new();
        case.run(&folder, "--disk a.d64");
        if let Some(real) = case.fact("layout") {
            assert_eq!(crc(&layout(&folder.read("a.d64"))), real, "the disk of\n{}", case.0);
        }
    });
}

#[test]
fn on_request_each_takes_about_the_real_time() {
    let error = |case: &Case| {
        let real: f64 = case.fact("seconds").unwrap().parse().unwrap();
        let seconds = case.run(&Folder::new(), "--real-drive");
        let error = (seconds / real - 1.0).abs();
        assert!(error <= TOLERANCE, "{seconds} s for\n{}", case.0);
        error
    };
    let mut errors: Vec<_> = Case::all().par_iter().map(error).collect();
    errors.sort_by(f64::total_cmp);
    assert!(errors[errors.len() / 2] <= MEDIAN_TOLERANCE, "{errors:?}");
}
