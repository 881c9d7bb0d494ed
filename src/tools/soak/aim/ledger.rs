//! The effort that has gone into each aim in vain.

use rustc_hash::FxHashMap;

use super::Aim;
use crate::tools::soak::outline::Mark;
use crate::tools::soak::pool::{Family, Group, Pool};

pub const LEAST_PATIENCE: u64 = 200_000;
const MOST_PATIENCE: u64 = 1_500_000;
/// A puzzle shows no progress until it is solved.
const MOST_PATIENCE_WITHOUT_AN_AIM: u64 = 8_000_000;

#[derive(Clone, Copy, Default)]
struct Account {
    /// The record as it last stood, and the effort since it last moved.
    merit: i64,
    in_vain: u64,
    total: u64,
}

#[derive(Default)]
pub struct Ledger {
    records: FxHashMap<Family, Account>,
    /// For each way, and for the climbs that only look around.
    ways: FxHashMap<Option<Mark>, u64>,
}

/// What is left of an aim's weight after so much effort in vain.
pub fn hope(spent: u64) -> f64 {
    1.0 / (1.0 + spent as f64 / 1e6)
}

impl Ledger {
    /// A way's first lead is its closest calls, which count as its record.
    pub fn charge(&mut self, aim: &Aim, effort: u64, pool: &Pool) {
        let (families, effort) = match aim.is_for_records() {
            true => (&aim.leads[..], effort / aim.leads.len() as u64),
            false => {
                *self.ways.entry(aim.way).or_default() += effort;
                (aim.leads.get(..1).unwrap_or_default(), effort)
            }
        };
        for record in families.iter().filter_map(|family| pool.group(*family)) {
            let (in_vain, total) = (self.in_vain(record) + effort, self.total(record) + effort);
            self.records
                .insert(record.family, Account { merit: record.total_merit(), in_vain, total });
        }
    }

    pub fn in_vain(&self, record: &Group) -> u64 {
        let account = self.records.get(&record.family);
        account.filter(|it| it.merit == record.total_merit()).map_or(0, |it| it.in_vain)
    }

    /// Of the aim's records.
    pub fn least_in_vain(&self, aim: &Aim, pool: &Pool) -> u64 {
        let records = aim.leads.iter().filter_map(|family| pool.group(*family));
        records.map(|it| self.in_vain(it)).min().unwrap_or_default()
    }

    pub fn total(&self, record: &Group) -> u64 {
        self.records.get(&record.family).map_or(0, |it| it.total)
    }

    pub fn on_way(&self, way: Option<Mark>) -> u64 {
        self.ways.get(&way).copied().unwrap_or_default()
    }

    /// The more has been spent on an aim in vain, the longer it may take.
    pub fn patience(&self, aim: &Aim, pool: &Pool) -> u64 {
        let (spent, most) = match aim.way {
            _ if aim.is_for_records() => (self.least_in_vain(aim, pool), MOST_PATIENCE),
            Some(_) => (self.on_way(aim.way), MOST_PATIENCE),
            None => (self.on_way(None), MOST_PATIENCE_WITHOUT_AN_AIM),
        };
        LEAST_PATIENCE + most.min(spent / 4)
    }
}
