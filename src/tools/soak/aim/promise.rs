//! How likely it is that beating a record is getting on in the game. The best are tallies that the
//! player is shown, that mostly step one way and that seldom change: a score, a level, the bricks.

use crate::tools::soak::Soak;
use crate::tools::soak::gauges::Gauge;
use crate::tools::soak::pool::{Family, Group};

/// About 30 for a score, 1 for a distance that is not shown, and far less for anything else.
pub fn promise(record: &Group, soak: &Soak) -> f64 {
    // A counter that goes round is at its record in most games.
    match likeness(record, soak) {
        0.0 => 0.0,
        likeness => likeness * 20.0 / (20.0 + f64::from(record.best().visits)),
    }
}

/// The same, whether or not it has been found to stop somewhere.
pub fn likeness(record: &Group, soak: &Soak) -> f64 {
    let (gauge, way) = match record.family {
        Family::Highest(gauge) => (gauge, 1.0),
        Family::Lowest(gauge) => (gauge, -1.0),
        _ => return 0.0,
    };
    let (habits, outline) = (&soak.atlas.habits, &soak.subject.outline);
    let calmness = habits.calmness(gauge).min(64.0);
    let factors = [
        (outline.variable_of(gauge) & outline.shown != 0, 4.0),
        // One array makes many gauges.
        (!matches!(gauge, Gauge::Variable(_) | Gauge::Progress), 0.4),
        // What falls in every turn is the time that is left.
        (way < 0.0 && calmness < 1.5, 0.1),
    ];
    let factors = factors.into_iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor);
    calmness.sqrt() * of_its_kind(gauge, way, calmness, soak) * factors.product::<f64>()
}

fn of_its_kind(gauge: Gauge, way: f64, calmness: f64, soak: &Soak) -> f64 {
    let (atlas, values) = (&soak.atlas, soak.atlas.pool.count_of_values(gauge));
    let along = |drift: f64| (way * drift).max(0.0) * (way * drift).max(0.0);
    match atlas.habits.drift_of_steps(gauge) {
        _ if values < 2 => 0.0,
        _ if gauge == Gauge::Progress => 0.02 * along(1.0),
        // It may be counted anew in each turn, as the crates that are home are.
        _ if atlas.reading.is_scratch(gauge, &soak.subject.outline) => 0.0003 * calmness,
        Some(_) if Some(gauge) == atlas.lives => 0.03,
        Some(drift) => along(drift) * (0.8 + 0.2 * way) + 0.02,
        None if values == 2 => 0.001,
        // It may be the things that are carried.
        None if matches!(gauge, Gauge::Sum(_) | Gauge::Filled(_)) => 0.04,
        None => along(atlas.habits.drift(gauge)) * 0.2 + 0.003,
    }
}
