//! The special rules of the ground scenarios. The player attacks (SKB-159).

use serde::Deserialize;

use super::Battle;
use super::army::{Army, Unit};
use super::design::{FRONT_ROW, Kind};
use crate::battle::host::Host;
use crate::battle::setup::Recruit;
use crate::battle::{Ending, Event, Side};

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mission {
    /// The living enemies double at the end of each round, up to this many.
    pub doubles_to: usize,
    pub passive_enemy: bool,
    pub fails_after: Option<u32>,
    pub won_after: Option<u32>,
    pub needs_front_row: bool,
    /// The player's tanks and heavy infantry cannot attack the rear row, and enemy drones support.
    pub river: bool,
    /// These designs join the enemy at the start of `late_round`.
    pub latecomers: Vec<usize>,
    pub late_round: u32,
    /// These join the enemy at the end of each round.
    pub waves: Vec<usize>,
    /// These join the player once no enemy of the kind `prize_for` is left.
    pub prize: Vec<usize>,
    pub prize_for: Option<Kind>,
}

impl Mission {
    pub fn designs(&self) -> impl Iterator<Item = usize> {
        self.latecomers.iter().chain(&self.waves).chain(&self.prize).copied()
    }
}

impl Battle<'_> {
    pub(super) fn reinforce_at_start(&mut self, host: &mut impl Host) {
        if self.round() == self.setup.mission.late_round {
            self.arrive(host, Side::Defender, &self.setup.mission.latecomers);
        }
    }

    pub(super) fn reinforce_at_end(&mut self, host: &mut impl Host) {
        let mission = &self.setup.mission;
        if mission.doubles_to > 0 {
            let living: Vec<usize> = self.armies[Side::Defender].living().map(|unit| unit.design.into()).collect();
            let room = mission.doubles_to.saturating_sub(living.len()).min(living.len());
            self.arrive(host, Side::Defender, &living[..room]);
        }
        self.arrive(host, Side::Defender, &mission.waves);
        if self.armies[Side::Attacker].kinds() != 0 {
            self.give_prize(host);
        }
    }

    pub(super) fn give_prize(&mut self, host: &mut impl Host) {
        let mission = &self.setup.mission;
        let earned = mission.prize_for.is_some_and(|kind| !kind.is(self.armies[Side::Defender].kinds()));
        if earned && !std::mem::replace(&mut self.progress.prize_given, true) {
            self.arrive(host, Side::Attacker, &mission.prize);
        }
    }

    fn arrive(&mut self, host: &mut impl Host, side: Side, designs: &[usize]) {
        for &design in designs {
            let unit = self.armies[0].len() + self.armies[1].len();
            let mut units = std::mem::take(&mut self.armies[side].units);
            units.push(Unit::new(unit, &Recruit { side, design, ..Recruit::default() }, &self.setup.designs));
            self.armies[side] = Army::new(units);
            host.note(Event::Arrived { unit, side, design });
        }
    }

    /// A failure outweighs a win on the same check.
    #[inline]
    pub(super) fn judge_mission(&self, usual: Option<Ending>, round_over: bool) -> Option<Ending> {
        let (mission, round) = (&self.setup.mission, self.round());
        let broken = mission.needs_front_row && self.armies[Side::Attacker].kinds() & FRONT_ROW == 0;
        if broken || (round_over && mission.fails_after == Some(round)) {
            return Some(Ending::of_mission(Side::Defender, round));
        }
        let held = round_over && mission.won_after == Some(round);
        usual.or(held.then(|| Ending::of_mission(Side::Attacker, round)))
    }
}
