//! How often a statement is passed while it is in play. An average over the whole run would count
//! set-up and title screens, so this averages the gaps between passes, and leaves out the breaks.

/// A gap is a break if it is longer than this many seconds, and this many times the median gap.
const SHORTEST_BREAK: f64 = 0.5;
const BREAK_FACTOR: f64 = 8.0;
/// Gaps are sorted by their exponent and its next two bits, so four classes make an octave.
const CLASS_SHIFT: u32 = f64::MANTISSA_DIGITS - 3;

#[derive(Clone, Default)]
pub struct Pace {
    last_pass: Option<f64>,
    /// In order of length. However long the run, there are only a few.
    classes: Vec<Gaps>,
}

/// Gaps of about the same length.
#[derive(Clone, Copy)]
struct Gaps {
    class: u64,
    count: u64,
    seconds: f64,
}

impl Pace {
    pub fn pass(&mut self, now: f64) {
        let Some(seconds) = self.last_pass.replace(now).map(|last| (now - last).max(0.0)) else {
            return;
        };
        let class = seconds.to_bits() >> CLASS_SHIFT;
        match self.classes.binary_search_by_key(&class, |gaps| gaps.class) {
            Ok(index) => {
                self.classes[index].count += 1;
                self.classes[index].seconds += seconds;
            }
            Err(index) => self.classes.insert(index, Gaps { class, count: 1, seconds }),
        }
    }

    /// Passes a second, or 0 until there have been two.
    pub fn rate(&self) -> f64 {
        let mean = |gaps: &Gaps| gaps.seconds / gaps.count as f64;
        let (all, mut shorter) = (self.classes.iter().map(|gaps| gaps.count).sum::<u64>(), 0);
        let median = self.classes.iter().find(|gaps| {
            shorter += gaps.count;
            2 * shorter >= all
        });
        let longest = SHORTEST_BREAK.max(BREAK_FACTOR * median.map_or(0.0, mean));
        let in_play = self.classes.iter().filter(|gaps| mean(gaps) <= longest);
        let (count, seconds) =
            in_play.fold((0, 0.0), |(count, sum), gaps| (count + gaps.count, sum + gaps.seconds));
        if seconds > 0.0 { count as f64 / seconds } else { 0.0 }
    }
}
