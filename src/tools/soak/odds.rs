//! Learns which of a few choices pays best. While none pays, each gets a fixed share of the effort.

use fastrand::Rng;

use super::chance::draw;

/// What is left of the old lessons at each reward, since a game changes as it goes on.
const FADING: f64 = 0.99;
/// What each choice is granted of the gains of all, so that none is dropped for good.
const GRANT: f64 = 0.02;
const FIRST_EFFORT: f64 = 2000.0;

struct Choice {
    share: f64,
    gains: f64,
    effort: f64,
}

pub struct Odds(Vec<Choice>);

impl Odds {
    pub fn new(shares: impl IntoIterator<Item = f64>) -> Self {
        Self(shares.into_iter().map(|share| Choice { share, gains: 0.0, effort: 0.0 }).collect())
    }

    /// Most often the one that has had the least of the effort that it has earned.
    pub fn draw(&self, rng: &mut Rng, is_possible: impl Fn(usize) -> bool) -> Option<usize> {
        let grant = 1.0 + GRANT * self.0.iter().map(|it| it.gains).sum::<f64>();
        let weight = |(index, it): (usize, &Choice)| {
            let due = (it.gains + it.share * grant) / (it.effort + FIRST_EFFORT);
            if is_possible(index) { due * due * due } else { 0.0 }
        };
        draw(rng, &self.0.iter().enumerate().map(weight).collect::<Vec<_>>(), 0.0)
    }

    pub fn charge(&mut self, choice: usize, effort: u64) {
        self.0[choice].effort += effort as f64;
    }

    pub fn reward(&mut self, choice: usize, gains: f64) {
        for it in &mut self.0 {
            (it.gains, it.effort) = (it.gains * FADING, it.effort * FADING);
        }
        self.0[choice].gains += gains;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn efforts(pays: impl Fn(usize) -> bool) -> [u64; 2] {
        let (mut odds, mut rng, mut efforts) = (Odds::new([3.0, 1.0]), Rng::with_seed(1), [0; 2]);
        for _ in 0..2000 {
            let choice = odds.draw(&mut rng, |_| true).unwrap();
            let effort = [100, 400][choice];
            odds.charge(choice, effort);
            efforts[choice] += effort;
            if pays(choice) {
                odds.reward(choice, 1.0);
            }
        }
        efforts
    }

    #[test]
    fn effort_goes_by_the_shares_until_a_choice_pays() {
        let [cheap, dear] = efforts(|_| false);
        assert!((dear * 3 / 2..dear * 3).contains(&cheap), "{cheap} {dear}");
        let [barren, fruitful] = efforts(|choice| choice == 1);
        assert!(barren > 0 && fruitful > 4 * barren, "{barren} {fruitful}");
    }
}
