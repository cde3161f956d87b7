//! The strength track of A Handful of Stars.

use pyo3::prelude::*;

use crate::{Force, Track, Verdict};

#[pyfunction]
pub fn force_strength(fleets: u16, bases: u16, fleet_bonus: u16, base_bonus: u16, bonus: u32) -> u64 {
    Force { fleets, bases, fleet_bonus, base_bonus, bonus }.strength()
}

#[pyfunction]
pub fn shortfalls(attacker: u32, defender: u32) -> (u64, u64) {
    Track { attacker, defender }.shortfalls()
}

#[pyfunction]
pub fn battle_losses(units: u16, won: bool, overwhelming: bool, spared: u16) -> u16 {
    let verdict = match (won, overwhelming) {
        (false, _) => Verdict::Defeat,
        (true, false) => Verdict::Victory,
        (true, true) => Verdict::Overwhelming,
    };
    verdict.losses(units, spared)
}
