//! What happens in a battle, for the log.
#![allow(missing_docs, reason = "the names are those of the rules; units are given by number")]

use serde::Serialize;

use super::{Hex, Side};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Shot {
    pub unit: usize,
    /// Its place in the ship's list; ground units have none.
    pub weapon: Option<usize>,
    pub target: usize,
    pub need: u8,
    pub hits: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Round {
        round: u32,
    },
    Arrived {
        unit: usize,
        side: Side,
        design: usize,
    },
    Fired(Shot),
    Splashed(Shot),
    Intercepted {
        #[serde(flatten)]
        shot: Shot,
        cancelled: u32,
    },
    Damaged {
        unit: usize,
        shield: u32,
        armour: u32,
        hull: u32,
    },
    Destroyed {
        unit: usize,
    },
    Supported {
        unit: usize,
        target: usize,
        bonus: u8,
    },
    Repaired {
        unit: usize,
        target: usize,
        points: u32,
    },
    Retreating {
        unit: usize,
    },
    Left {
        unit: usize,
    },
    Card {
        side: Side,
        card: &'static str,
        unit: Option<usize>,
    },
    Mined {
        side: Side,
        hex: Hex,
    },
    MineHit {
        unit: usize,
        hex: Hex,
    },
    Swept {
        unit: usize,
        mines: u32,
    },
    Deployed {
        unit: usize,
        hex: Hex,
    },
    Moved {
        unit: usize,
        hex: Hex,
        facing: Option<u8>,
    },
    Pushed {
        unit: usize,
        hex: Hex,
    },
    Docked {
        unit: usize,
        target: usize,
    },
    Stance {
        unit: usize,
        stance: &'static str,
        on: bool,
    },
    Marker {
        unit: usize,
        marker: &'static str,
    },
    Hacked(Shot),
    Boarded(Shot),
    Repelled {
        unit: usize,
        need: u8,
        hits: u32,
    },
    Captured {
        unit: usize,
    },
    Landed {
        unit: usize,
    },
    Annihilated {
        unit: usize,
        hit: bool,
    },
    Scored {
        side: Side,
        points: u32,
    },
}
