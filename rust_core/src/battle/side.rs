//! The two sides, and what each brings to a battle besides its units.

use std::ops::{Index, IndexMut};

use bytemuck::NoUninit;
use serde::{Deserialize, Serialize};

use super::damage::Damage;

/// One of the two parties to a battle (SKB-14).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Side {
    /// Entered the system, landed or declared the battle.
    #[default]
    Attacker,
    /// Was there.
    Defender,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];
    pub(crate) const DEFENDER_FIRST: [Self; 2] = [Self::Defender, Self::Attacker];

    pub(crate) fn enemy(self) -> Self {
        Self::DEFENDER_FIRST[self as usize]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// Whether a side can leave the battle (SKB-20, SKB-21, SKB-159).
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum WayOut {
    #[default]
    Open,
    /// Needs no system, hangar or transport.
    Free,
    CutOff,
    /// Never chooses to.
    Unwilling,
    /// Stays even at the round cap.
    Never,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Party {
    pub way_out: WayOut,
    /// The doctrine retreats at or below this percentage of the starting hull (SKB-153).
    pub threshold: u32,
    /// Neutral or raiding, so that a diplomat is no protection.
    pub lawless: bool,
    /// Has a watch in the system or advanced sensors next to it (SKB-122).
    pub watchful: bool,
    pub cards: Cards,
}

impl Party {
    pub fn may_retreat(&self) -> bool {
        matches!(self.way_out, WayOut::Open | WayOut::Free)
    }

    pub fn is_beaten(&self, hull: u32, starting_hull: u32) -> bool {
        hull * 100 <= self.threshold * starting_hull
    }
}

/// The advisers and cards that a side plays or holds (SKB-130 to SKB-133). Units are named by number.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Cards {
    pub kosmoral_first: bool,
    pub kosmoral_second_attack: bool,
    pub kosmoral_aim: bool,
    pub sanktis: bool,
    pub repulsion_field: bool,
    pub witnesses: Option<Witnesses>,
    pub omni_strike: Option<usize>,
    pub xolotwa: bool,
    pub storm_prison: bool,
    /// Picks the victims of the storm prison.
    pub storm_eye: bool,
    /// The crystal plague takes hull from round 1.
    pub hastens_plague: bool,
    pub flytrap: bool,
    pub hatred: bool,
    pub hatred_victim: Option<usize>,
    pub living_energy: bool,
    pub dark_matter: Option<usize>,
    /// What the storm card drawn for the true storm eye deals.
    pub storm: Option<Damage>,
    pub rust_steel: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Witnesses {
    DeployLast,
    Withdraw,
}

/// The cards that work once, and have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Played {
    pub sanktis: bool,
    pub xolotwa: bool,
    pub living_energy: bool,
}

impl Cards {
    pub fn aim_bonus(&self, round: u32) -> i32 {
        i32::from(self.kosmoral_aim && round <= 2)
    }
}

/// The side whose Kosmoral lets it act first. Two of them cancel out.
pub(crate) fn first_striker(sides: &[Party; 2]) -> Option<Side> {
    match sides.each_ref().map(|party| party.cards.kosmoral_first) {
        [true, false] => Some(Side::Attacker),
        [false, true] => Some(Side::Defender),
        _ => None,
    }
}

pub(crate) fn acting_order(sides: &[Party; 2]) -> [Side; 2] {
    let first = first_striker(sides).unwrap_or(Side::Attacker);
    [first, first.enemy()]
}

pub(crate) fn first_retreat_round(sides: &[Party; 2]) -> u32 {
    2 + u32::from(sides.iter().any(|party| party.cards.flytrap))
}

pub(crate) fn first_plague_round(sides: &[Party; 2]) -> u32 {
    if sides.iter().any(|party| party.cards.hastens_plague) { 1 } else { 3 }
}
