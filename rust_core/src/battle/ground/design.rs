//! What a ground unit is.

use bytemuck::NoUninit;
use serde::{Deserialize, Serialize};

use crate::battle::damage::Damage;

/// The part that a unit plays in the rules and the doctrine, in unit order (SKB-37).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[repr(u8)]
pub(crate) enum Kind {
    #[default]
    Militia,
    Infantry,
    HeavyInfantry,
    Tank,
    Artillery,
    WarDrones,
    AirForce,
    AntiOrbitalGun,
    FloodSuit,
    Fortress,
    MissileBase,
}

use Kind::*;

/// A set of kinds.
pub(super) type Kinds = u16;

pub(super) const KINDS: usize = 11;
pub(super) const INFANTRY_CLASS: Kinds = Militia.bit() | Infantry.bit() | HeavyInfantry.bit();
pub(super) const FRONT_ROW: Kinds = INFANTRY_CLASS | Tank.bit();
pub(super) const FLIERS: Kinds = AirForce.bit() | FloodSuit.bit();
pub(super) const BUILDINGS: Kinds = AntiOrbitalGun.bit() | Fortress.bit() | MissileBase.bit();
pub(super) const SWARMS: Kinds = WarDrones.bit() | FloodSuit.bit();
pub(super) const VEHICLES: Kinds = !(INFANTRY_CLASS | Fortress.bit() | MissileBase.bit());

impl Kind {
    /// SKB-42.
    pub const SOFT_FIRST: [Self; KINDS] = [
        HeavyInfantry,
        Infantry,
        Militia,
        AirForce,
        FloodSuit,
        Artillery,
        WarDrones,
        Tank,
        MissileBase,
        Fortress,
        AntiOrbitalGun,
    ];
    /// SKB-43.
    pub const HARD_FIRST: [Self; KINDS] = [
        AirForce,
        FloodSuit,
        Artillery,
        Tank,
        WarDrones,
        HeavyInfantry,
        Infantry,
        Militia,
        MissileBase,
        Fortress,
        AntiOrbitalGun,
    ];

    pub(super) const fn bit(self) -> Kinds {
        1 << self as u16
    }

    pub(super) fn is(self, kinds: Kinds) -> bool {
        self.bit() & kinds != 0
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    pub dice: u32,
    pub need: i32,
    pub damage: Damage,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Design {
    pub(super) kind: Kind,
    pub(super) initiative: u8,
    pub(super) shield: u8,
    pub(super) armour: u8,
    pub(super) hull: u8,
    pub(super) against_infantry: Option<Line>,
    pub(super) against_vehicles: Option<Line>,
    pub(super) to_hit: i32,
    /// Makes no attack in this many rounds at the start.
    pub(super) idle_rounds: u32,
    /// The first and last round in which it is +1 to hit and deals +1.
    pub(super) surge: Option<(u32, u32)>,
    /// Regains 1 armour at the end of each round.
    pub(super) regrows: bool,
}

impl Design {
    pub(super) fn is_sound(&self) -> bool {
        let mut lines = self.against_infantry.iter().chain(&self.against_vehicles);
        self.hull > 0 && self.initiative < 32 && lines.all(|line| line.dice <= 12)
    }

    pub(super) fn line_against(&self, kind: Kind) -> Option<&Line> {
        if kind.is(INFANTRY_CLASS) { &self.against_infantry } else { &self.against_vehicles }.as_ref()
    }
}
