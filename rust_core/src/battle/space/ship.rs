//! A unit of a space battle as it stands. A stack is one unit with pooled points (SKB-99).

use serde::{Deserialize, Serialize};

use super::Hex;
use super::design::{Design, Part};
use crate::battle::Side;
use crate::battle::setup::Recruit;

pub(super) const STACK_LIMIT: u32 = 6;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    #[default]
    Reserve,
    /// On `hex`. With no hull it leaves when the step ends (SKB-16).
    Map,
    Aboard,
    /// Part of another unit's stack.
    Stacked,
    Left,
    Destroyed,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ship {
    pub side: Side,
    pub design: usize,
    pub place: Place,
    pub hex: Hex,
    pub facing: u8,
    pub carrier: Option<usize>,
    /// The other members of its stack, by number.
    pub mates: Vec<usize>,
    pub shield: u32,
    pub absorption: u32,
    pub armour: u32,
    pub hull: u32,

    pub emp: u32,
    pub burn: u32,
    pub infection: u32,
    pub boarders: u32,
    pub boarded_in: u32,
    /// Actions that electronic warfare takes from its next turn.
    pub hacked: u32,
    pub disabled: bool,
    pub emp_struck: bool,
    pub armour_broken: bool,
    pub captured: bool,
    /// Its passengers died when it was first captured.
    pub holds_emptied: bool,
    pub charges_spent: u32,
    /// The target of its command centre.
    pub commands: Option<usize>,

    pub cloaked: bool,
    pub hologram: bool,
    pub jamming: bool,
    pub stabilised: bool,
    pub retreating: bool,

    #[serde(flatten)]
    pub round: RoundMarks,
    #[serde(skip)]
    pub action: ActionMarks,
}

/// Reset when the round ends (SKB-71).
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RoundMarks {
    /// Its members when the step of its initiative began (SKB-16).
    pub strength: u32,
    pub acted: bool,
    /// Captured or blown up in this round, so that it does nothing more.
    pub seized: bool,
    pub marked: bool,
    pub analysed: bool,
    pub untouchable: bool,
    pub shielded_someone: bool,
    pub rerolls: u32,
    pub magazine_used: bool,
    pub decoys_used: bool,
    /// Its weapons, once for each interception.
    pub intercepted: Vec<usize>,
    /// Its point-defence weapons that have attacked.
    pub attacked: Vec<usize>,
}

/// Reset when an attack action ends.
#[derive(Debug, Clone, Default)]
pub(crate) struct ActionMarks {
    pub ambush: bool,
    /// The target against which stabilisers count.
    pub steady_on: Option<usize>,
    pub victims: Vec<Victim>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Victim {
    pub unit: usize,
    pub emp: u32,
    pub projectile: bool,
}

impl Ship {
    pub fn new(recruit: &Recruit, design: &Design) -> Self {
        let lost = recruit.damage;
        let hull = (design.hull + u32::from(recruit.flagship)).saturating_sub(lost.hull);
        Self {
            side: recruit.side,
            design: recruit.design,
            place: if hull > 0 { Place::Reserve } else { Place::Destroyed },
            shield: (design.shield - design.absorption()).saturating_sub(lost.shield),
            absorption: design.absorption(),
            armour: design.armour.saturating_sub(lost.armour) + u32::from(recruit.crystal_plague),
            hull,
            cloaked: recruit.cloaked || design.has(Part::Cloak),
            ..Self::default()
        }
    }

    pub fn members(&self) -> u32 {
        self.mates.len() as u32 + 1
    }

    /// On the map, and not destroyed.
    pub fn is_afloat(&self) -> bool {
        self.place == Place::Map && self.hull > 0
    }

    /// Also in reserve or aboard.
    pub fn is_in_battle(&self) -> bool {
        matches!(self.place, Place::Reserve | Place::Map | Place::Aboard) && self.hull > 0
    }
}
