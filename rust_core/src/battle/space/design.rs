//! What a ship is. Its numbers already include its protection and thrusters (SKB-08).

use serde::Deserialize;

use super::weapon::Weapon;
use crate::battle::ground::Kind;

/// SKB-05.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Class {
    #[default]
    Ground,
    Ks,
    Us,
    Hs,
    Gs,
    Mk,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Part {
    // Active equipment.
    Cloak,
    CommandCentre,
    Decoys,
    EwCentre,
    FrequencyModulator,
    HologramField,
    Jammer,
    LogisticsCentre,
    MacroMagazine,
    Mines,
    Minesweeper,
    RotationDrive,
    SquadronCentre,
    Stabilisers,
    WeakPointAnalyser,
    // Passive equipment.
    AssaultRamp,
    Hangar,
    Headquarters,
    PoliceUnit,
    SalvageModule,
    Sensors,
    Thrusters,
    TritiumInjection,
    // Crew and protection, which EMP does not count.
    Agent,
    BoardingParty,
    Diplomat,
    VeteranCrew,
    AbsorptionShield,
    GravityShield,
    HeavyArmour,
    RegenerativeArmour,
    ShieldCapacitors,
    SilksteelArmour,
}

impl Part {
    pub fn is_active(self) -> bool {
        self as u8 <= Self::WeakPointAnalyser as u8
    }

    pub fn counts_for_emp(self) -> bool {
        self as u8 <= Self::TritiumInjection as u8
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "Vec<Part>")]
pub(super) struct Parts {
    pub list: Vec<Part>,
    /// The same as a set, since the doctrine asks for every hex that it considers.
    bits: u64,
}

impl From<Vec<Part>> for Parts {
    fn from(list: Vec<Part>) -> Self {
        Self { bits: list.iter().fold(0, |bits, &part| bits | 1 << part as u8), list }
    }
}

/// What something on a planet is to a bombardment.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Site {
    PlanetaryShield,
    Building,
    ColonyLevel,
    /// The level that a home world keeps.
    HomeWorld,
    #[serde(untagged)]
    Unit(Kind),
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Design {
    pub(super) class: Class,
    pub(super) site: Option<Site>,
    pub(super) initiative: u32,
    pub(super) speed: u32,
    pub(super) strategic: u32,
    pub(super) shield: u32,
    pub(super) armour: u32,
    pub(super) hull: u32,
    pub(super) cost: u32,
    pub(super) weapons: Vec<Weapon>,
    pub(super) parts: Parts,
    /// The level of its sensors.
    pub(super) sensors: u32,
    pub(super) boarding: u32,
    pub(super) burn: bool,
    pub(super) close: bool,
    /// Counts as having 6 infection markers (SKB-126).
    pub(super) crystalline: bool,
    pub(super) deadly: Vec<Class>,
    pub(super) emp: u32,
    pub(super) evasion: u32,
    pub(super) faceless: bool,
    pub(super) hangar: u32,
    /// A fighter or bomber.
    pub(super) squadron: bool,
    pub(super) lands_through_shield: bool,
    pub(super) massive_bombardment: bool,
    /// Its Massive bombardment needs no roll.
    pub(super) unerring: bool,
    pub(super) privateer: bool,
    pub(super) repair: u32,
    pub(super) repulsion: bool,
    pub(super) scout: bool,
    pub(super) small: bool,
    pub(super) spacetime: bool,
    pub(super) stabilisers: bool,
    pub(super) swarm: bool,
    pub(super) transport: u32,
    /// Worth a victory point (SKB-75).
    pub(super) trophy: bool,
    pub(super) untouchable: bool,
}

impl Design {
    pub(super) fn has(&self, part: Part) -> bool {
        self.parts.bits >> part as u8 & 1 != 0
    }

    pub(super) fn count(&self, part: Part) -> u32 {
        self.parts.list.iter().filter(|&&other| other == part).count() as u32
    }

    pub(super) fn is_ship(&self) -> bool {
        self.site.is_none()
    }

    /// Ships, guns and missile bases keep their side in the battle (SKB-61).
    pub(super) fn is_combatant(&self) -> bool {
        self.is_ship() || !self.weapons.is_empty()
    }

    pub(super) fn is_faceless(&self) -> bool {
        self.faceless || self.small || !self.is_ship()
    }

    pub(super) fn is_scout(&self) -> bool {
        self.scout || self.has(Part::TritiumInjection)
    }

    pub(super) fn hangar_places(&self) -> u32 {
        self.hangar + 2 * self.count(Part::Hangar)
    }

    /// An absorption shield's point is one of the printed shield points, but is kept apart.
    pub(super) fn absorption(&self) -> u32 {
        self.shield.min(self.has(Part::AbsorptionShield).into())
    }
}
