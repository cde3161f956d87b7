//! Leaving the battle (SKB-19 to SKB-21, SKB-60, SKB-153).

use super::ship::Place;
use super::{AnyHost, Battle};
use crate::battle::host::Flow;
use crate::battle::side::{WayOut, first_retreat_round};
use crate::battle::{Ask, Event, Order, Question, Side};

impl Battle<'_> {
    pub(super) fn declare_retreat(&mut self, host: AnyHost, side: Side) -> Flow {
        if self.state.round < first_retreat_round(&self.setup.sides) {
            return Ok(());
        }
        if self.must_retreat(side) {
            self.mark_retreating(host, &self.ships(side));
            return Ok(());
        }
        let beaten = self.is_beaten(side);
        while beaten || host.asks(side, Question::Retreat) {
            let (going, staying): (Vec<_>, Vec<_>) =
                self.ships(side).into_iter().partition(|&unit| self[unit].retreating);
            let able_with = |more: &[usize]| {
                let mut able = self.able_to_retreat(side, &[&going, more].concat());
                able.retain(|&unit| !self[unit].retreating && self[unit].place != Place::Aboard);
                able
            };
            let (all, singly): (_, Vec<_>) =
                (able_with(&staying), staying.iter().flat_map(|&unit| able_with(&[unit])).collect());
            if all.is_empty() {
                break;
            }
            match Ask(side, Question::Retreat, None).retreat(host, beaten, if all.len() > 1 { &singly } else { &[] })? {
                Order::All => self.mark_retreating(host, &all),
                Order::Unit { unit } => self.mark_retreating(host, &[unit]),
                _ => break,
            }
        }
        Ok(())
    }

    fn mark_retreating(&mut self, host: AnyHost, units: &[usize]) {
        for &unit in units {
            for unit in self.aboard(unit).chain([unit]).collect::<Vec<_>>() {
                if !std::mem::replace(&mut self[unit].retreating, true) {
                    host.note(Event::Retreating { unit });
                }
            }
        }
    }

    fn is_beaten(&self, side: Side) -> bool {
        let party = &self.setup.sides[side];
        let recruits = self.setup.units.iter().filter(|recruit| recruit.side == side);
        let fresh = recruits
            .map(|recruit| (recruit, &self.setup.designs[recruit.design]))
            .filter(|(_, design)| design.is_combatant());
        let starting = fresh.map(|(recruit, design)| super::Ship::new(recruit, design).hull).sum();
        let hull =
            self.in_battle(side).filter(|&unit| self.design(unit).is_combatant()).map(|unit| self[unit].hull).sum();
        party.is_beaten(hull, starting)
            || !self.in_battle(side).any(|unit| self.is_armed(unit) || self.could_land(unit))
    }

    /// A fleet that only a planet still fires at, and that cannot fire back.
    pub(super) fn must_retreat(&self, side: Side) -> bool {
        let mut armed = self.in_battle(side.enemy()).filter(|&unit| self.is_armed(unit));
        let bombards = |unit| self.design(unit).weapons.iter().any(|weapon| weapon.bombard);
        self.setup.sides[side].way_out != WayOut::Never
            && armed.clone().next().is_some()
            && armed.all(|unit| !self.is_ship(unit))
            && !self.in_battle(side).any(|unit| bombards(unit) || self.could_land(unit))
    }

    pub(super) fn able_to_retreat(&self, side: Side, units: &[usize]) -> Vec<usize> {
        if self.setup.sides[side].may_retreat() { self.able_to_travel(side, units) } else { Vec::new() }
    }

    /// Those of `units` that can get away together: by themselves, or in the hangar of one that can.
    fn able_to_travel(&self, side: Side, units: &[usize]) -> Vec<usize> {
        match self.setup.sides[side].way_out {
            WayOut::CutOff => return Vec::new(),
            WayOut::Free => return units.to_vec(),
            _ => {}
        }
        let loose = units.iter().filter(|&&unit| self[unit].place != Place::Aboard);
        let (mut able, stranded): (Vec<_>, Vec<_>) = loose.partition(|&&unit| self.design(unit).strategic > 0);
        let mut room: u32 = able.iter().map(|&unit| self.hangar_room(unit)).sum();
        for unit in stranded {
            if self.design(unit).class == super::design::Class::Ks && self[unit].members() <= room {
                room -= self[unit].members();
                able.push(unit);
            }
        }
        able
    }

    /// Whatever cannot get away stays, or is destroyed if it is `forced` to go.
    pub(super) fn leave(&mut self, host: AnyHost, side: Side, units: &[usize], forced: bool) {
        let mut units = units.to_vec();
        // A stack may be larger than the room that is left, so its members go one by one.
        for unit in units.clone() {
            while self[unit].place != Place::Aboard
                && self[unit].members() > 1
                && !self.able_to_travel(side, &units).contains(&unit)
            {
                units.push(self.split(unit, 1));
            }
        }
        for unit in self.able_to_travel(side, &units) {
            self.depart(host, unit);
        }
        for unit in units {
            if forced && self[unit].is_in_battle() {
                self.destroy(host, unit);
            }
        }
        self.merge_stacks();
    }

    pub(super) fn depart(&mut self, host: AnyHost, carrier: usize) {
        for unit in self.aboard(carrier).chain([carrier]).collect::<Vec<_>>() {
            if std::mem::replace(&mut self[unit].place, Place::Left) != Place::Left {
                host.note(Event::Left { unit });
            }
        }
    }
}
