//! Bombardment and landing (SKB-92, SKB-134 to SKB-140).

use super::aim::{Aim, Gun};
use super::design::Site;
use super::{AnyHost, Battle};
use crate::battle::damage::Damage;
use crate::battle::ground::Kind;
use crate::battle::host::Flow;
use crate::battle::{Event, Side};

impl Battle<'_> {
    fn is_shielded(&self, side: Side) -> bool {
        self.afloat(side).any(|unit| self.design(unit).site == Some(Site::PlanetaryShield))
    }

    pub(super) fn aim_at_planet(&self, gun: Gun, target: usize) -> Option<Aim> {
        let line = gun.weapon.base.filter(|_| gun.weapon.bombard && self[target].is_afloat())?;
        let open = match self.design(target).site? {
            Site::PlanetaryShield => true,
            Site::HomeWorld | Site::Unit(Kind::Militia) => false,
            _ => !self.is_shielded(self[target].side),
        };
        open.then_some(Aim { dice: line.dice, number: 2, damage: line.damage.times(2) })
    }

    /// Where the doctrine ranks it as a target; what needs an explicit order has no rank (SKB-140).
    pub(super) fn bombing_rank(&self, target: usize) -> Option<usize> {
        let buildings = [Kind::AntiOrbitalGun, Kind::MissileBase, Kind::Fortress];
        match self.design(target).site? {
            Site::PlanetaryShield => Some(0),
            Site::Unit(kind) => {
                buildings.iter().chain(&Kind::HARD_FIRST).position(|&other| other == kind).map(|rank| rank + 1)
            }
            _ => None,
        }
    }

    pub(super) fn bombard(&mut self, host: AnyHost, gun: Gun, target: usize, hits: u32, damage: Damage) -> Flow {
        let area = gun.weapon.area.map(|area| area.damage);
        let (side, site) = (self[target].side, self.design(target).site);
        for hit in 0..hits {
            let mut damage = damage.plus(area.filter(|_| hit == 0).map_or(0, Damage::total));
            let mut next = Some(target);
            while let Some(victim) = next {
                let taken = damage.against(self[victim].shield, self[victim].armour, 1, 1);
                let excess = taken.hull.saturating_sub(self[victim].hull);
                self.lose(host, victim, taken);
                let alike = self.afloat(side).filter(|&unit| self.design(unit).site == site);
                let passes = area.is_some() && excess > 0 && matches!(site, Some(Site::Unit(_)));
                (damage, next) =
                    (Damage::projectile(excess), alike.min_by_key(|&unit| self[unit].hull).filter(|_| passes));
            }
        }
        let level = |unit| matches!(self.design(unit).site, Some(Site::ColonyLevel | Site::HomeWorld));
        if site == Some(Site::ColonyLevel) && !self.afloat(side).any(level) {
            self.raze(host, side);
        }
        Ok(())
    }

    pub(super) fn can_annihilate(&self, unit: usize) -> bool {
        let (design, mut sites) = (self.design(unit), self.enemies(unit).filter_map(|other| self.design(other).site));
        self.mission().bombardment
            && design.massive_bombardment
            && design.weapons.iter().any(|weapon| weapon.colossal)
            && sites.clone().any(|site| site == Site::ColonyLevel)
            && sites.all(|site| site != Site::HomeWorld)
    }

    pub(super) fn annihilate(&mut self, host: AnyHost, unit: usize) -> Flow {
        let hit = self.design(unit).unerring || host.hits(self[unit].side, 1, 2)? > 0;
        host.note(Event::Annihilated { unit, hit });
        if hit {
            self.raze(host, self[unit].side.enemy());
        }
        Ok(())
    }

    fn raze(&mut self, host: AnyHost, side: Side) {
        for unit in self.afloat(side).filter(|&unit| !self.is_ship(unit)).collect::<Vec<_>>() {
            self.destroy(host, unit);
        }
    }

    pub(super) fn is_lander(&self, unit: usize) -> bool {
        self.mission().siege && self[unit].side == Side::Attacker && self.design(unit).transport > 0
    }

    /// Whether it could land once it is next to the planet.
    pub(super) fn could_land(&self, unit: usize) -> bool {
        self.is_lander(unit) && (self.design(unit).lands_through_shield || !self.is_shielded(Side::Defender))
    }

    pub(super) fn can_land(&self, unit: usize) -> bool {
        let near = |site: usize| !self.is_ship(site) && self.distance(unit, site) == 1;
        self.could_land(unit) && self[unit].hull > 0 && self.enemies(unit).any(near)
    }
}
