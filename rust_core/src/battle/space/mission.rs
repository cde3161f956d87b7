//! The setting of a space battle, and the special rules of the scenarios (SKB-159, SKB-160).

use serde::Deserialize;

use super::terrain::Terrain;
use super::{AnyHost, Battle, Hex};
use crate::battle::{Ending, Event, Side};

const WINNING_POINTS: u32 = 3;
/// In quick mode a runner arrives at the end of this round.
const RUNNER_ARRIVES: u32 = 4;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mission {
    pub(super) terrain: Terrain,
    pub(super) quick: bool,
    /// Not a battle: each Bombard weapon attacks the planet once (SKB-137).
    pub(super) bombardment: bool,
    pub(super) objectives: Vec<Hex>,
    pub(super) enemy_mines: usize,
    /// A damaging hit from the stern destroys an enemy that has no armour.
    pub(super) weak_stern: bool,
    /// The player wins when this unit is lost.
    pub(super) prey: Option<usize>,
    /// The player fails when this unit enters their zone.
    pub(super) runner: Option<usize>,
    /// The player wins only by clearing the planet or landing on it.
    pub(super) siege: bool,
}

impl Battle<'_> {
    pub(super) fn is_runner(&self, unit: usize) -> bool {
        self.mission().runner == Some(unit) && !self[unit].captured
    }

    pub(super) fn holds(&self, unit: usize, objective: Hex) -> bool {
        self[unit].is_afloat() && self[unit].hex == objective
    }

    pub(super) fn score_objectives(&mut self, host: AnyHost) {
        let objectives = self.mission().objectives.iter().filter(|_| self.has_map());
        let held = Side::BOTH
            .map(|side| objectives.clone().filter(|&&hex| self.afloat(side).any(|unit| self.holds(unit, hex))).count());
        if let Some(side) = Side::BOTH.into_iter().find(|&side| held[side] > held[side.enemy()]) {
            self.state.points[side] += 1;
            host.note(Event::Scored { side, points: self.state.points[side] });
        }
    }

    /// A failure outweighs a win on the same check.
    pub(super) fn judge_mission(&self, mut left: [bool; 2], round_over: bool) -> Option<Ending> {
        let (mission, state) = (self.mission(), &self.state);
        let arrives = round_over && mission.quick && state.round == RUNNER_ARRIVES;
        let through =
            state.broken_through || (arrives && self.in_battle(Side::Defender).any(|unit| self.is_runner(unit)));
        if through || state.points[Side::Defender] >= WINNING_POINTS {
            return Some(Ending::of_mission(Side::Defender, state.round));
        }
        left[Side::Defender] |= mission.siege;
        let cleared = mission.siege && self.in_battle(Side::Defender).all(|unit| self.is_ship(unit));
        let felled = mission.prey.is_some_and(|prey| self[prey].hull == 0 || self[prey].captured);
        let won = cleared || felled || state.landed || state.points[Side::Attacker] >= WINNING_POINTS;
        Ending::of_survivors(left, state.round).or(won.then(|| Ending::of_mission(Side::Attacker, state.round)))
    }
}
