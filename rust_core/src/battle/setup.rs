//! Everything that is fixed when a battle begins. Units are data: the engine knows none by name.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;

use super::damage::Layers;
use super::side::Party;
use super::{Hex, Side, ground, space};

/// Keeps every sum and product of a setup's numbers far from overflowing.
const LARGEST_NUMBER: u64 = 1000;

/// Input that describes no battle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BattleError(pub(crate) String);

impl fmt::Display for BattleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BattleError {}

impl From<serde_json::Error> for BattleError {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

pub(crate) fn require(holds: bool, fault: &str) -> Result<(), BattleError> {
    if holds { Ok(()) } else { Err(BattleError(fault.to_owned())) }
}

/// A unit as it enters the battle. Its place in the list is its number.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Recruit {
    pub side: Side,
    pub design: usize,
    /// Points already lost to an event or a bombardment (SKB-13).
    pub damage: Layers,
    pub flagship: bool,
    pub crystal_plague: bool,
    pub explosive_hull: bool,
    pub cloaked: bool,
    pub passengers: u32,
    /// Where a scenario puts it.
    pub start: Option<Hex>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Forces<Design, Mission: Default> {
    pub designs: Vec<Design>,
    pub units: Vec<Recruit>,
    #[serde(default)]
    pub sides: [Party; 2],
    #[serde(default)]
    pub mission: Mission,
}

impl<Design, Mission: Default> Forces<Design, Mission> {
    fn check_units(&self) -> Result<(), BattleError> {
        let count = self.units.len();
        require(count as u64 <= LARGEST_NUMBER && self.designs.len() < 256, "there are too many units or designs")?;
        require(self.units.iter().all(|unit| unit.design < self.designs.len()), "a unit has no design")?;
        let cards = self.sides.iter().map(|party| &party.cards);
        let mut named = cards.flat_map(|cards| [cards.omni_strike, cards.hatred_victim, cards.dark_matter]).flatten();
        require(named.all(|unit| unit < count), "a card names no unit")
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "theatre", rename_all = "snake_case")]
pub(crate) enum Theatre {
    Ground(ground::Setup),
    Space(space::Setup),
}

/// The forces, cards and special rules of one battle.
#[derive(Debug, Clone)]
pub struct Setup(pub(crate) Theatre);

impl Setup {
    /// Reads and checks the JSON that `docs/odds.md` describes.
    pub fn from_json(json: &str) -> Result<Self, BattleError> {
        let value: Value = serde_json::from_str(json)?;
        require(is_small(&value), "a number is larger than 1000, or no whole number")?;
        let theatre = Theatre::deserialize(value)?;
        match &theatre {
            Theatre::Ground(setup) => setup.check_units().and_then(|()| ground::check(setup))?,
            Theatre::Space(setup) => setup.check_units().and_then(|()| space::check(setup))?,
        }
        Ok(Self(theatre))
    }

    pub(crate) fn designs(&self) -> usize {
        match &self.0 {
            Theatre::Ground(setup) => setup.designs.len(),
            Theatre::Space(setup) => setup.designs.len(),
        }
    }
}

fn is_small(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_i64().is_some_and(|n| n.unsigned_abs() <= LARGEST_NUMBER),
        Value::Array(values) => values.iter().all(is_small),
        Value::Object(fields) => fields.values().all(is_small),
        _ => true,
    }
}
