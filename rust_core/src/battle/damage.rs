//! Damage against shield, armour and hull (SKB-09 to SKB-12).

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Damage {
    pub projectile: u32,
    pub energy: u32,
    pub hull: u32,
}

impl Damage {
    const NONE: Self = Self { projectile: 0, energy: 0, hull: 0 };

    pub fn projectile(projectile: u32) -> Self {
        Self { projectile, ..Self::NONE }
    }

    pub fn energy(energy: u32) -> Self {
        Self { energy, ..Self::NONE }
    }

    pub fn hull(hull: u32) -> Self {
        Self { hull, ..Self::NONE }
    }

    pub fn total(self) -> u32 {
        self.projectile + self.energy + self.hull
    }

    pub fn times(self, factor: u32) -> Self {
        Self { projectile: self.projectile * factor, energy: self.energy * factor, hull: self.hull * factor }
    }

    /// Adds to the kind that is applied first.
    pub fn plus(mut self, more: u32) -> Self {
        if self.projectile > 0 {
            self.projectile += more;
        } else {
            self.energy += more;
        }
        self
    }

    /// What this takes from these layers. The hull taken may be more than there is.
    pub fn against(self, shield: u32, armour: u32, shield_factor: u32, hull_factor: u32) -> Layers {
        let armour = armour.min(self.projectile);
        let spent = shield.div_ceil(shield_factor).min(self.energy);
        Layers {
            shield: shield.min(spent * shield_factor),
            armour,
            hull: (self.total() - armour - spent) * hull_factor,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Layers {
    pub shield: u32,
    pub armour: u32,
    pub hull: u32,
}

impl Layers {
    pub fn total(self) -> u32 {
        self.shield + self.armour + self.hull
    }
}
