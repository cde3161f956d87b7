//! The odds of a battle in which both sides follow the doctrine.

mod exact;
mod sample;

use serde::Serialize;

pub use exact::exact;
pub use sample::sample;

use super::{Ending, Fight, ROUND_CAP, Side};

/// Probabilities, and means over all ways that the battle can go.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Odds {
    /// That the attacker wins, that the defender wins, and of a draw.
    pub results: [f64; 3],
    /// That it ends in each round, from 0.
    pub lengths: [f64; ROUND_CAP as usize + 1],
    /// The mean number of units lost, by side and design.
    pub losses: [Vec<f64>; 2],
    /// How many positions were followed, or battles fought.
    pub effort: u64,
}

impl Odds {
    fn new(designs: usize) -> Self {
        Self {
            results: [0.0; 3],
            lengths: Default::default(),
            losses: [vec![0.0; designs], vec![0.0; designs]],
            effort: 0,
        }
    }

    fn add(&mut self, battle: &impl Fight, ending: Ending, weight: f64) {
        self.results[ending.winner.map_or(2, |side| side as usize)] += weight;
        self.lengths[ending.round as usize] += weight;
        battle.losses(|side: Side, design| self.losses[side][design] += weight);
    }

    fn figures(&mut self) -> impl Iterator<Item = &mut f64> {
        self.results.iter_mut().chain(&mut self.lengths).chain(self.losses.iter_mut().flatten())
    }
}
