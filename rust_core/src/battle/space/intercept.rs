//! Point defence against Close attacks (SKB-85, SKB-93 to SKB-95, SKB-149).

use super::aim::Gun;
use super::design::Part;
use super::hex::Arc;
use super::weapon::{Line, Type};
use super::{AnyHost, Battle};
use crate::battle::host::Flow;
use crate::battle::{Event, Order, Question, Shot, needed};

impl<'a> Battle<'a> {
    /// Returns the hits that remain.
    pub(super) fn intercept(&mut self, host: AnyHost, attack: Gun, target: usize, mut hits: u32) -> Flow<u32> {
        let close = attack.weapon.close || self.design(attack.unit).close;
        if !close || self[target].side == self[attack.unit].side {
            return Ok(hits);
        }
        let mut committed = Vec::new();
        while hits > 0 || host.asks(self[target].side, Question::Intercept) {
            let mut ready = self.interceptors(attack.unit, target);
            ready.retain(|gun| {
                !committed.contains(&(gun.unit, gun.index)) && (hits > 0 || self.can_return_fire(*gun, attack.unit))
            });
            let order_of = |gun: &Gun| Order::Intercept { unit: gun.unit, weapon: gun.index };
            let doctrine = ready.first().filter(|_| hits > 0).map_or(Order::Pass, order_of);
            let legal = || ready.iter().map(order_of).chain([Order::Pass]).collect();
            let Order::Intercept { unit, weapon } =
                self.ask(target, Question::Intercept).order(host, doctrine, legal)?
            else {
                break;
            };
            committed.push((unit, weapon));
            self[unit].round.intercepted.push(weapon);
            hits -= self.interception(host, self.gun(unit, weapon), attack, hits)?;
        }
        Ok(hits)
    }

    /// The target's own weapons, then those of Fleet defence.
    fn interceptors(&self, shooter: usize, target: usize) -> Vec<Gun<'a>> {
        let others = self.afloat(self[target].side).filter(|&unit| unit != target);
        let guns = [target].into_iter().chain(others).flat_map(|unit| self.guns(unit, self.pose(unit)));
        guns.filter(|gun| {
            let marks = &self[gun.unit].round;
            let made = || marks.intercepted.iter().filter(|&&index| index == gun.index).count() as u32;
            gun.weapon.point_defence
                && (gun.unit == target
                    || (gun.weapon.fleet_defence > 0 && self.distance(gun.unit, target) <= self.range(*gun, None)))
                && !marks.attacked.contains(&gun.index)
                && made() < gun.weapon.fleet_defence.max(1)
                && !self.is_cloaked(gun.unit)
                && self.interception_line(*gun, shooter).is_some()
        })
        .collect()
    }

    fn interception_line(&self, gun: Gun, shooter: usize) -> Option<Line> {
        let swarm = gun.weapon.against_swarm.filter(|_| self.design(shooter).swarm);
        gun.weapon.against_close.or(swarm).or(gun.weapon.base)
    }

    fn can_return_fire(&self, gun: Gun, shooter: usize) -> bool {
        (self.design(shooter).close || gun.weapon.resonates)
            && self[shooter].is_afloat()
            && self.distance(gun.unit, shooter) <= self.range(gun, None)
            && self.arc(gun.unit, gun.pose, self[shooter].hex) != Some(Arc::Stern)
    }

    /// Returns how many of the attack's hits it cancels.
    fn interception(&mut self, host: AnyHost, gun: Gun, attack: Gun, incoming: u32) -> Flow<u32> {
        let (shooter, members) = (attack.unit, self[gun.unit].members());
        let reaches = self.can_return_fire(gun, shooter);
        if gun.weapon.resonates {
            return if reaches { self.resonate(host, gun, shooter).map(|()| 0) } else { Ok(0) };
        }
        let line = self.interception_line(gun, shooter).expect("an interceptor has a line");
        let (need, mut faces) = (needed(line.need, 0), vec![0; (line.dice * members) as usize]);
        host.roll(self[gun.unit].side, &mut faces)?;
        let evasion = gun.weapon.evaded(self.design(shooter).evasion.max(attack.weapon.evasion));
        self.evade(host, gun.unit, shooter, evasion, &mut faces, need)?;
        let mut hits = faces.iter().filter(|&&face| face >= need).count() as u32 + gun.weapon.auto_close * members;
        let decoyed = attack.weapon.r#type == Type::Missile
            && !self[shooter].round.decoys_used
            && self.works(shooter, Part::Decoys);
        if hits > 0 && decoyed {
            self[shooter].round.decoys_used = true;
            hits -= 1;
        }
        let spare = hits.saturating_sub(incoming);
        let returned =
            if reaches { self.ask(gun.unit, Question::ReturnFire).count(host, spare, spare..=hits)? } else { spare };
        let shot = Shot { unit: gun.unit, weapon: Some(gun.index), target: shooter, need, hits };
        host.note(Event::Intercepted { shot, cancelled: hits - returned });
        if reaches {
            self.land_hits(host, gun, shooter, returned, line.damage)?;
        }
        Ok(hits - returned)
    }
}
