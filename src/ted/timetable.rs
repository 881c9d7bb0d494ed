//! How many cycles the TED leaves to the processor on each raster line.
//!
//! The two share the bus, so the processor gets fewer on a line that shows the picture, and hardly
//! any on the lines that fetch a row of cells.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Standard;

const MOST_LINES: usize = Standard::Pal.lines() as usize;
const FIRST_BORDER_LINE: usize = 204;

/// All that a timetable depends on.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pace {
    pub standard: Standard,
    /// The program has asked for the slow clock, by bit 1 of $FF13.
    pub slow: bool,
    /// The display is off, so that every line is like the border's.
    pub blanked: bool,
}

pub struct Timetable {
    pub pace: Pace,
    pub lines: u16,
    pub cycles_per_frame: u16,
    /// The cycles that the processor has had by the start of each line, and by the frame's end.
    starts: [u16; MOST_LINES + 1],
}

/// Indexed by standard, then by slow clock, then by blanked display.
static TIMETABLES: [[[Timetable; 2]; 2]; 2] = [all_for(Standard::Pal), all_for(Standard::Ntsc)];

const fn all_for(standard: Standard) -> [[Timetable; 2]; 2] {
    const fn both(standard: Standard, slow: bool) -> [Timetable; 2] {
        [
            Timetable::new(Pace { standard, slow, blanked: false }),
            Timetable::new(Pace { standard, slow, blanked: true }),
        ]
    }
    [both(standard, false), both(standard, true)]
}

impl Timetable {
    const fn new(pace: Pace) -> Self {
        let (picture_line, fetch_line, border_line) =
            if pace.slow { (57, 14, 57) } else { (65, 22, 109) };
        let (lines, mut starts) = (pace.standard.lines(), [0; MOST_LINES + 1]);
        let mut line = 0;
        while line < lines as usize {
            let cycles = match line {
                _ if pace.blanked => border_line,
                FIRST_BORDER_LINE.. => border_line,
                0..200 if matches!(line % 8, 3 | 4) => fetch_line,
                _ => picture_line,
            };
            starts[line + 1] = starts[line] + cycles;
            line += 1;
        }
        Self { pace, lines, cycles_per_frame: starts[line], starts }
    }

    #[inline(always)]
    pub fn of(pace: Pace) -> &'static Self {
        &TIMETABLES[pace.standard as usize][usize::from(pace.slow)][usize::from(pace.blanked)]
    }

    /// The cycles that the processor has had when `line` begins.
    #[inline(always)]
    pub fn start_of(&self, line: u16) -> i64 {
        self.starts[usize::from(line)].into()
    }

    /// The line that the beam is on after so many cycles.
    pub fn line_at(&self, cycle: i64) -> u16 {
        let later_starts = &self.starts[1..usize::from(self.lines)];
        later_starts.partition_point(|&start| i64::from(start) <= cycle) as u16
    }
}

impl Serialize for Timetable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.pace.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for &'static Timetable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Pace::deserialize(deserializer).map(Timetable::of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pal_frame_has_the_measured_number_of_cycles() {
        let pal = TIMETABLES[Standard::Pal as usize].as_flattened();
        let totals: Vec<u16> = pal.iter().map(|table| table.cycles_per_frame).collect();
        assert_eq!(totals, [22_882, 34_008, 15_634, 17_784]);
    }
}
