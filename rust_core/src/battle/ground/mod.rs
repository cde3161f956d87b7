//! Ground battles (SKB-23 to SKB-45).

mod army;
mod declare;
mod design;
mod fire;
mod mission;
mod round;
mod targets;

use serde::{Deserialize, Serialize};

pub(super) use army::Army;
use army::Unit;
use design::Design;
pub(super) use design::Kind;
use mission::Mission;

use super::host::{Flow, Host};
use super::setup::{Forces, require};
use super::side::{Cards, Played, WayOut};
use super::{BattleError, Ending, Fate, Fight, Report, Side, UnitReport};

pub(super) type Setup = Forces<Design, Mission>;

pub(super) fn check(setup: &Setup) -> Result<(), BattleError> {
    require(
        setup.designs.iter().all(Design::is_sound),
        "a design needs hull, an initiative below 32 and at most 12 dice",
    )?;
    require(setup.mission.designs().all(|design| design < setup.designs.len()), "a reinforcement has no design")
}

/// Where a round stands, apart from the armies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Rounds played, with what comes before round 1 as the first. So it is the number of the next or current one.
    pub round: u8,
    /// The initiative whose units are firing; none between rounds.
    pub step: Option<u8>,
    pub played: [Played; 2],
    pub prize_given: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    #[serde(flatten)]
    progress: Progress,
    /// By number.
    units: Vec<Unit>,
    ending: Option<Ending>,
}

impl State {
    pub fn report(&self) -> Option<Report> {
        let report = |unit: &Unit| UnitReport {
            side: unit.side,
            design: unit.design.into(),
            fate: match (unit.hull, unit.left) {
                (0, _) => Fate::Destroyed,
                (_, true) => Fate::Retreated,
                _ => Fate::Survived,
            },
            damage: 0,
        };
        Some(Report::new(self.ending?, self.units.iter().map(report).collect(), self.progress.played))
    }
}

#[derive(Clone)]
pub(super) struct Battle<'a> {
    setup: &'a Setup,
    pub armies: [Army; 2],
    pub progress: Progress,
    pub ending: Option<Ending>,
}

impl<'a> Battle<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let units = setup.units.iter().enumerate().map(|(number, recruit)| Unit::new(number, recruit, &setup.designs));
        Self::resume(setup, State { progress: Progress::default(), units: units.collect(), ending: None })
    }

    pub fn resume(setup: &'a Setup, state: State) -> Self {
        let army = |side| Army::new(state.units.iter().filter(|unit| unit.side == side).copied().collect());
        Self { setup, armies: Side::BOTH.map(army), progress: state.progress, ending: state.ending }
    }

    pub fn into_state(self) -> State {
        let mut units: Vec<_> = self.armies.into_iter().flat_map(|army| army.units).collect();
        units.sort_by_key(|unit| unit.number);
        State { progress: self.progress, units, ending: self.ending }
    }

    /// Becomes a copy of `other` without allocating.
    pub fn reset(&mut self, other: &Self) {
        for side in Side::BOTH {
            self.armies[side].reset(&other.armies[side]);
        }
        (self.progress, self.ending) = (other.progress, other.ending);
    }

    /// Whether every round follows the same rules, the round cap aside.
    pub fn is_timeless(&self) -> bool {
        let Setup { designs, units, sides, mission } = self.setup;
        designs.iter().all(|design| design.idle_rounds == 0 && design.surge.is_none())
            && units.iter().all(|unit| !unit.crystal_plague)
            && sides
                .iter()
                .all(|party| party.threshold == 0 && party.way_out != WayOut::CutOff && party.cards == Cards::default())
            && *mission == Mission::default()
    }

    fn round(&self) -> u32 {
        self.progress.round.into()
    }

    fn design(&self, unit: &Unit) -> &'a Design {
        &self.setup.designs[usize::from(unit.design)]
    }

    fn cards(&self, side: Side) -> &'a Cards {
        &self.setup.sides[side].cards
    }
}

impl Fight for Battle<'_> {
    fn play_round(&mut self, host: &mut impl Host) -> Flow {
        self.advance(host)?;
        while self.progress.step.is_some() {
            self.advance(host)?;
        }
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn losses(&self, mut lost: impl FnMut(Side, usize)) {
        for unit in self.armies.iter().flat_map(|army| &army.units).filter(|unit| unit.hull == 0) {
            lost(unit.side, unit.design.into());
        }
    }
}
