//! What a weapon is (SKB-04, SKB-06).

use serde::Deserialize;

use super::design::Class;
use crate::battle::damage::Damage;

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Type {
    Missile,
    Energy,
    Projectile,
    /// Bombs, and weapons of no type.
    #[default]
    Other,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    pub dice: u32,
    pub need: i32,
    pub damage: Damage,
    /// `need` holds against this class, and falls by 1 for each class larger.
    pub smallest: Option<Class>,
    /// Likewise for each class smaller.
    pub largest: Option<Class>,
}

impl Line {
    pub fn need_against(&self, class: Class) -> Option<i32> {
        let easier = match (self.smallest, self.largest) {
            (Some(smallest), _) => class as i32 - smallest as i32,
            (_, Some(largest)) => largest as i32 - class as i32,
            _ => 0,
        };
        (easier >= 0).then_some(self.need - easier)
    }
}

/// What each further target of a Line weapon changes (SKB-83).
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Beam {
    Harder,
    Weaker,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Area {
    pub dice: u32,
    pub damage: Damage,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Weapon {
    pub r#type: Type,
    pub colossal: bool,
    pub range: u32,
    pub base: Option<Line>,
    pub against_close: Option<Line>,
    pub against_swarm: Option<Line>,
    /// Cannot attack this class or smaller.
    pub spares: Option<Class>,
    pub area: Option<Area>,
    pub auto_close: u32,
    pub auto_swarm: u32,
    pub bombard: bool,
    pub broadside: bool,
    pub close: bool,
    pub deadly: Vec<Class>,
    pub emp: u32,
    pub evasion: u32,
    pub fleet_defence: u32,
    /// 1 for HE, 2 for HE+.
    pub he: u8,
    pub hull_x2: bool,
    pub infects: bool,
    pub light: bool,
    pub line: Option<Beam>,
    pub marking: bool,
    pub no_evasion: bool,
    pub point_defence: bool,
    pub resonates: bool,
    pub shield_x3: bool,
    pub tracking: bool,
}

impl Weapon {
    /// How many of its hits an Evasion value rerolls (SKB-76).
    pub fn evaded(&self, evasion: u32) -> u32 {
        if self.point_defence && !self.no_evasion { evasion.saturating_sub(self.tracking.into()) } else { 0 }
    }

    pub fn is_gun(&self) -> bool {
        matches!(self.r#type, Type::Energy | Type::Projectile)
    }
}
