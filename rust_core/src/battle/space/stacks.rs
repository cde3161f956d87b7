//! Swarm stacks (SKB-98, SKB-99) and hangars (SKB-87).

use super::design::Class;
use super::ship::{Place, STACK_LIMIT, Ship};
use super::{AnyHost, Battle};
use crate::battle::Event;

impl Battle<'_> {
    pub(super) fn can_merge(&self, unit: usize, other: usize) -> bool {
        self.has_map()
            && unit != other
            && self.design(unit).swarm
            && (self[unit].design, self[unit].side) == (self[other].design, self[other].side)
            && self[unit].retreating == self[other].retreating
            && self.recruit(unit).crystal_plague == self.recruit(other).crystal_plague
            && self[unit].members() + self[other].members() <= STACK_LIMIT
    }

    /// Returns the number of the stack, which is that of its lowest member.
    pub(super) fn merge(&mut self, one: usize, other: usize) -> usize {
        let (leader, joiner) = (one.min(other), one.max(other));
        let blank =
            Ship { side: self[joiner].side, design: self[joiner].design, place: Place::Stacked, ..Ship::default() };
        let joined = std::mem::replace(&mut self[joiner], blank);
        let stack = &mut self[leader];
        stack.mates.extend(joined.mates.into_iter().chain([joiner]));
        stack.mates.sort_unstable();
        stack.shield += joined.shield;
        stack.absorption += joined.absorption;
        stack.armour += joined.armour;
        stack.hull += joined.hull;
        stack.emp += joined.emp;
        stack.burn += joined.burn;
        stack.infection += joined.infection;
        stack.disabled |= joined.disabled;
        stack.round.marked |= joined.round.marked;
        stack.round.attacked.extend(joined.round.attacked);
        stack.round.intercepted.extend(joined.round.intercepted);
        leader
    }

    /// The highest-numbered members become a unit of their own, on the same hex and with a turn of their own.
    pub(super) fn split(&mut self, unit: usize, count: u32) -> usize {
        let (design, before) = (self.design(unit), self[unit].clone());
        let mut members = self[unit].mates.split_off((before.members() - 1 - count) as usize);
        let leader = members.remove(0);
        let kept = self.full(unit);
        let stack = &mut self[unit];
        stack.hull = kept.hull.min(before.hull - count);
        stack.shield = stack.shield.min(kept.shield);
        stack.armour = stack.armour.min(kept.armour);
        stack.absorption = stack.absorption.min(design.absorption() * stack.members());
        stack.round.strength = stack.round.strength.saturating_sub(count);
        let mut part = Ship {
            mates: members,
            hull: before.hull - stack.hull,
            shield: before.shield - stack.shield,
            armour: before.armour - stack.armour,
            absorption: before.absorption - stack.absorption,
            emp: 0,
            burn: 0,
            infection: 0,
            disabled: false,
            ..before
        };
        (part.round.strength, part.round.acted) = (count.min(part.round.strength), false);
        self[leader] = part;
        leader
    }

    /// Stacks that have come to share a hex become one. All their members have acted by now.
    pub(super) fn merge_stacks(&mut self) {
        for unit in self.all() {
            let shares = |&other: &usize| {
                self[other].is_afloat() && self[other].hex == self[unit].hex && self.can_merge(unit, other)
            };
            if self.design(unit).swarm
                && self[unit].is_afloat()
                && let Some(other) = (0..unit).find(shares)
            {
                self.merge(other, unit);
            }
        }
    }

    /// Removes the members for which there is no hull left, highest number first.
    pub(super) fn thin_stack(&mut self, host: AnyHost, unit: usize) {
        let (design, members) = (self.design(unit), self[unit].members());
        while self[unit].members() > self[unit].hull.div_ceil(design.hull)
            && let Some(mate) = self[unit].mates.pop()
        {
            self[mate].place = Place::Destroyed;
            host.note(Event::Destroyed { unit: mate });
        }
        if self[unit].members() < members {
            let (full, plagued) = (self.full(unit), self.recruit(unit).crystal_plague);
            let ship = &mut self[unit];
            ship.shield = ship.shield.min(full.shield);
            ship.absorption = ship.absorption.min(design.absorption() * ship.members());
            ship.armour = if plagued { ship.armour } else { ship.armour.min(full.armour) };
        }
    }

    pub(super) fn aboard(&self, carrier: usize) -> impl Iterator<Item = usize> {
        self.all().filter(move |&unit| self[unit].place == Place::Aboard && self[unit].carrier == Some(carrier))
    }

    pub(super) fn hangar_room(&self, carrier: usize) -> u32 {
        match self.design(carrier).hangar_places() {
            0 => 0,
            places => places.saturating_sub(self.aboard(carrier).map(|unit| self[unit].members()).sum()),
        }
    }

    pub(super) fn can_dock(&self, unit: usize, carrier: usize) -> bool {
        self.design(unit).class == Class::Ks
            && self.aboard(unit).next().is_none()
            && self.hangar_room(carrier) >= self[unit].members()
    }

    pub(super) fn stow(&mut self, unit: usize, carrier: usize) {
        (self[unit].place, self[unit].carrier) = (Place::Aboard, Some(carrier));
    }
}
