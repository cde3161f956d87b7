//! Deployment, and the doctrine's choice of hexes (SKB-63, SKB-87, SKB-121, SKB-145).

use super::design::Part;
use super::ship::Place;
use super::{AnyHost, Battle, Hex};
use crate::battle::host::Flow;
use crate::battle::side::Witnesses;
use crate::battle::{Order, Question, Side};

impl Battle<'_> {
    /// Small ships fill the hangars in unit order, and form stacks by design and carrier.
    pub(super) fn board_carriers(&mut self) {
        for unit in self.all().filter(|_| !self.mission().quick).collect::<Vec<_>>() {
            if self[unit].place != Place::Reserve || !self.design(unit).small {
                continue;
            }
            let has_room = |&carrier: &usize| !self.design(carrier).small && self.can_dock(unit, carrier);
            let carrier = self.in_battle(self[unit].side).find(has_room);
            if let Some(carrier) = carrier {
                self.stow(unit, carrier);
            }
            let waits_with = |other: usize| (self[other].place, self[other].carrier) == (self[unit].place, carrier);
            if let Some(stack) = (0..unit).find(|&other| waits_with(other) && self.can_merge(unit, other)) {
                self.merge(stack, unit);
            }
        }
    }

    /// In the approach phase, and for the reserve at the start of later rounds.
    pub(super) fn deploy(&mut self, host: AnyHost) -> Flow {
        let carried = self.state.round == 0;
        let waits = |unit: usize| self[unit].place == Place::Reserve || (carried && self[unit].place == Place::Aboard);
        let mut waiting: Vec<_> = self.all().filter(|&unit| waits(unit)).collect();
        if !self.has_map() {
            waiting.into_iter().for_each(|unit| self[unit].place = Place::Map);
            return Ok(());
        }
        let watches = |side| self.cards(side).witnesses == Some(Witnesses::DeployLast);
        let last = Side::BOTH.map(|side| watches(side) && !watches(side.enemy()));
        let (mut side, mut small) = (Side::Defender, false);
        while let Some(group) = waiting.iter().map(|&unit| (last[self[unit].side], self.design(unit).small)).min() {
            if std::mem::replace(&mut small, group.1) != group.1 {
                side = Side::Defender;
            }
            let due = waiting.iter().copied().filter(|&unit| (last[self[unit].side], self.design(unit).small) == group);
            let unit = due.min_by_key(|&unit| (self[unit].side != side, unit)).expect("the group has a unit");
            waiting.retain(|&other| other != unit);
            side = self[unit].side.enemy();
            waiting.extend(self.deploy_unit(host, unit)?);
        }
        self.merge_stacks();
        Ok(())
    }

    /// Returns the parts that the commander has split off, which are still to be placed.
    fn deploy_unit(&mut self, host: AnyHost, unit: usize) -> Flow<Vec<usize>> {
        let mut parts = Vec::new();
        loop {
            let (taken, side) = (self.taken(), self[unit].side);
            let permitted: Vec<_> = Hex::all().filter(|&hex| self.may_deploy_on(unit, hex)).collect();
            let beside = |hex: &Hex| self[unit].carrier.is_none_or(|carrier| self[carrier].hex.distance(*hex) == 1);
            let free = permitted.iter().copied().filter(|hex| !hex.is_in(taken)).filter(beside);
            let in_front = self.is_armed(unit) || self[unit].place == Place::Aboard;
            let best = if in_front { free.min_by_key(|hex| hex.rank()) } else { free.max_by_key(|hex| hex.rank()) };
            let legal = || {
                let hexes = permitted.iter().filter(|&&hex| self.has_room_on(unit, hex)).map(|&hex| Order::Hex { hex });
                let splits = (1..self[unit].members()).map(|count| Order::Split { count });
                hexes
                    .chain(splits)
                    .chain((best.is_none() || self[unit].place == Place::Aboard).then_some(Order::Pass))
                    .collect()
            };
            match self.ask(unit, Question::Deploy).order(
                host,
                best.map_or(Order::Pass, |hex| Order::Hex { hex }),
                legal,
            )? {
                Order::Split { count } => parts.push(self.split(unit, count)),
                Order::Hex { hex } => return self.put_on_map(host, unit, hex, [0, 3][side]).map(|()| parts),
                _ => return Ok(parts),
            }
        }
    }

    fn may_deploy_on(&self, unit: usize, hex: Hex) -> bool {
        let in_zone = hex.is_in_zone(self[unit].side);
        let Some(carrier) = self[unit].carrier else {
            return in_zone;
        };
        let beside = self[carrier].hex.distance(hex) == 1;
        let ramp = self.design(unit).squadron && self.design(carrier).has(Part::AssaultRamp);
        self[carrier].is_afloat() && if ramp { in_zone || beside } else { in_zone && beside }
    }
}
