//! What the doctrine does with an attack action (SKB-146, SKB-149, SKB-151, SKB-152).

use crate::battle::Order;
use crate::battle::space::Battle;
use crate::battle::space::actions::Weapons;
use crate::battle::space::aim::Gun;
use crate::battle::space::hex::Arc;
use crate::battle::space::surroundings::Pose;

impl Battle<'_> {
    pub(in crate::battle::space) fn doctrine_attack(&self, unit: usize, fired: Weapons, skipped: Weapons) -> Order {
        let guns = self
            .loaded(unit, fired | skipped)
            .filter(|gun| !gun.weapon.point_defence || !self.expects_close_attack(unit));
        let shot = guns.into_iter().find_map(|gun| {
            let left = || self.best_target(gun, |target| self.flank(gun, target) == Some(Arc::Left));
            let target = gun.weapon.broadside.then(left).flatten().or_else(|| self.best_target(gun, |_| true))?;
            Some(Order::Fire { weapon: gun.index, unit: target })
        });
        if fired != 0 {
            return shot.unwrap_or(Order::Pass);
        }
        if self.can_land(unit) {
            return Order::Land;
        }
        let idle = shot.is_none() && self.weapons_with_target(unit, self.pose(unit)) == 0;
        let weakest = self.boardable(unit).filter(|_| !self.is_veiled(unit)).min_by_key(|&target| self[target].hull);
        let stuck = self.is_stabilised(unit) && self.has_map() && self.design(unit).speed > 0 && self.state.round >= 3;
        match (weakest, shot) {
            (Some(target), _) if idle || 2 * self[target].hull < self.boarding(unit) => Order::Board { unit: target },
            (_, Some(shot)) => shot,
            _ if idle && stuck => Order::Stabilise,
            _ if idle && self.can_sweep(unit) => Order::Sweep,
            _ => Order::Pass,
        }
    }

    fn expects_close_attack(&self, unit: usize) -> bool {
        self.enemies(unit).any(|enemy| {
            let design = self.design(enemy);
            let longest = || self.guns(enemy, self.pose(enemy)).map(|gun| self.range(gun, None)).max().unwrap_or(0);
            !self[enemy].round.acted
                && !self[enemy].retreating
                && design.weapons.iter().any(|weapon| weapon.close || design.close)
                && (!self.has_map() || self.distance(enemy, unit) <= design.speed + longest())
        })
    }

    pub(in crate::battle::space) fn best_target(&self, gun: Gun, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let ranked = self
            .enemies(gun.unit)
            .filter(|&target| wanted(target))
            .filter_map(|target| Some((self.rank(gun, target)?, target)));
        ranked.min().map(|(_, target)| target)
    }

    /// Lower is better; nothing for a target that the doctrine would not attack.
    fn rank(&self, gun: Gun, target: usize) -> Option<(usize, u8, u32, u32)> {
        let (aim, ship) = (self.aim(gun, target)?, &self[target]);
        if !self.is_ship(target) {
            return Some((2 + self.bombing_rank(target)?, 0, ship.hull, 0));
        }
        let is_friend = |&unit: &usize| self[unit].side != ship.side;
        let in_line = gun.weapon.line.is_some() && self.has_map() && self.beam(gun, ship.hex).iter().any(is_friend);
        if in_line || (gun.weapon.marking && ship.round.marked) || self.splashed(gun, target).iter().any(is_friend) {
            return None;
        }
        let layer = match aim.damage {
            damage if damage.projectile > 0 => ship.armour,
            damage if damage.energy > 0 => ship.shield + ship.absorption,
            _ => 0,
        };
        Some((
            (!self.is_armed(target)).into(),
            aim.need(),
            ship.hull + layer,
            self.distance_from(gun.unit, gun.pose.hex, target),
        ))
    }

    pub(in crate::battle::space) fn weapons_with_target(&self, unit: usize, pose: Pose) -> usize {
        self.weapons_with_target_among(unit, pose, &self.enemies(unit).collect::<Vec<_>>())
    }

    pub(super) fn weapons_with_target_among(&self, unit: usize, pose: Pose, enemies: &[usize]) -> usize {
        let guns = self.guns(unit, pose).filter(|gun| !self[unit].round.intercepted.contains(&gun.index));
        guns.filter(|&gun| enemies.iter().any(|&target| self.rank(gun, target).is_some())).count()
    }
}
