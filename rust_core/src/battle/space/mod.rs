//! Space battles, on the map and in quick mode, and bombardment (SKB-47 to SKB-153).

mod actions;
mod aim;
mod approach;
mod attack;
mod boarding;
mod deploy;
mod design;
mod doctrine;
mod evaluation;
mod harm;
mod hex;
mod intercept;
mod mission;
mod movement;
mod planet;
mod reach;
mod retreat;
mod round;
mod ship;
mod stacks;
mod support;
mod surroundings;
mod terrain;
mod turn;
mod weapon;

use serde::{Deserialize, Serialize};

use design::Design;
pub use hex::Hex;
use mission::Mission;
use ship::Ship;

use super::host::Host;
use super::setup::{Forces, Recruit, require};
use super::side::{Cards, Played};
use super::{Ask, BattleError, Ending, Question, Side};

pub(super) type Setup = Forces<Design, Mission>;

/// The space rules are large and seldom wait for a die, so they are compiled once for all hosts.
type AnyHost<'h> = &'h mut dyn Host;

pub(super) fn check(setup: &Setup) -> Result<(), BattleError> {
    let Mission { prey, runner, objectives, terrain, .. } = &setup.mission;
    let fits =
        |design: &Design| design.hull > 0 && design.speed as usize <= reach::TOP_SPEED && design.weapons.len() <= 32;
    require(setup.designs.iter().all(fits), "a design needs hull, and has a move of at most 6 and at most 32 weapons")?;
    require(prey.iter().chain(runner).all(|&unit| unit < setup.units.len()), "the mission names no unit")?;
    let mut hexes = setup.units.iter().flat_map(|unit| &unit.start).chain(objectives);
    require(hexes.all(|hex| hex.is_on_map()), "a hex is off the map")?;
    let grounded = setup.units.iter().any(|unit| !setup.designs[unit.design].is_ship());
    require(terrain.planet.is_some() || !grounded, "ground units and buildings need a planet")
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct State {
    /// The number of the next or current round; 0 is the approach phase.
    round: u32,
    step: Option<u32>,
    /// By number.
    units: Vec<Ship>,
    mines: Vec<Hex>,
    /// For objectives.
    points: [u32; 2],
    played: [Played; 2],
    landed: bool,
    broken_through: bool,
    ending: Option<Ending>,
    /// The unit that Sanktis keeps alive through the current attack.
    #[serde(skip)]
    spared: Option<usize>,
}

impl State {
    pub fn new(setup: &Setup) -> Self {
        let units = setup.units.iter().map(|recruit| Ship::new(recruit, &setup.designs[recruit.design]));
        Self { units: units.collect(), ..Self::default() }
    }
}

pub(super) struct Battle<'a> {
    setup: &'a Setup,
    pub state: State,
    /// The units that have a jammer or a squadron centre, so that aiming need not search for them.
    beacons: Vec<usize>,
}

impl<'a> Battle<'a> {
    pub fn resume(setup: &'a Setup, state: State) -> Self {
        let mut battle = Self { setup, state, beacons: Vec::new() };
        let is_beacon = |design: &Design| design.has(design::Part::Jammer) || design.has(design::Part::SquadronCentre);
        battle.beacons = battle.all().filter(|&unit| is_beacon(battle.design(unit))).collect();
        battle
    }

    fn all(&self) -> std::ops::Range<usize> {
        0..self.state.units.len()
    }

    fn design(&self, unit: usize) -> &'a Design {
        &self.setup.designs[self[unit].design]
    }

    fn recruit(&self, unit: usize) -> &'a Recruit {
        &self.setup.units[unit]
    }

    fn mission(&self) -> &'a Mission {
        &self.setup.mission
    }

    fn cards(&self, side: Side) -> &'a Cards {
        &self.setup.sides[side].cards
    }

    fn ask(&self, unit: usize, question: Question) -> Ask {
        Ask(self[unit].side, question, Some(unit))
    }
}

impl std::ops::Index<usize> for Battle<'_> {
    type Output = Ship;

    fn index(&self, unit: usize) -> &Ship {
        &self.state.units[unit]
    }
}

impl std::ops::IndexMut<usize> for Battle<'_> {
    fn index_mut(&mut self, unit: usize) -> &mut Ship {
        &mut self.state.units[unit]
    }
}
