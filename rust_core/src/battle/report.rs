//! How a battle ended, and what became of each unit.

use serde::{Deserialize, Serialize};

use super::Side;

/// Why a battle ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// At most one side has units left (SKB-17).
    Beaten,
    /// SKB-18.
    RoundCap,
    /// A scenario's own goal or failure, or the end of a bombardment.
    Mission,
}

/// The result of a battle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    /// Nobody in a draw.
    pub winner: Option<Side>,
    /// Why it ended.
    pub reason: Reason,
    /// The round in which it did.
    pub round: u32,
}

impl Ending {
    /// The end check of SKB-17, given which sides have units left.
    pub(crate) fn of_survivors(left: [bool; 2], round: u32) -> Option<Self> {
        let winner = Side::BOTH.into_iter().find(|&side| left[side]);
        (left != [true, true]).then_some(Self { winner, reason: Reason::Beaten, round })
    }

    pub(crate) fn of_mission(winner: Side, round: u32) -> Self {
        Self { winner: Some(winner), reason: Reason::Mission, round }
    }

    pub(crate) fn at_round_cap() -> Self {
        Self { winner: None, reason: Reason::RoundCap, round: super::ROUND_CAP }
    }
}

/// What became of a unit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Still there.
    Survived,
    /// Retreated, withdrew or stayed out.
    Retreated,
    /// Now the enemy's.
    Captured,
    /// Gone.
    Destroyed,
}

/// One unit after the battle. Survivors are whole again (SKB-13), so only a planet's keep damage.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct UnitReport {
    /// Its first owner.
    pub side: Side,
    /// Its place in the setup's designs.
    pub design: usize,
    /// What became of it.
    pub fate: Fate,
    /// Bombardment damage that stays (SKB-138).
    pub damage: u32,
}

/// The evaluation phase. Pairs are the attacker's, then the defender's.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Report {
    /// The result.
    #[serde(flatten)]
    pub ending: Ending,
    /// By number.
    pub units: Vec<UnitReport>,
    /// The winner's loot points (SKB-72).
    pub loot: u32,
    /// For titans and flagships destroyed (SKB-75).
    pub victory_points: [u32; 2],
    /// Money back from salvage modules (SKB-124).
    pub salvage: [u32; 2],
    /// Ground units lost with their transports (SKB-74, SKB-82).
    pub passengers_lost: [u32; 2],
    /// Whether Sanktis has saved a unit, which she does once per game round (SKB-131).
    pub sanktis_used: [bool; 2],
}

impl Report {
    pub(crate) fn new(ending: Ending, units: Vec<UnitReport>, played: [super::side::Played; 2]) -> Self {
        Self {
            ending,
            units,
            loot: 0,
            victory_points: [0; 2],
            salvage: [0; 2],
            passengers_lost: [0; 2],
            sanktis_used: played.map(|played| played.sanktis),
        }
    }
}
