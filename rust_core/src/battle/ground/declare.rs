//! The first part of a step: support, repair or commit to fire (SKB-31 to SKB-34, SKB-39 to SKB-41).

use super::Battle;
use super::army::Unit;
use super::design::{BUILDINGS, FLIERS, INFANTRY_CLASS, Kind, VEHICLES};
use crate::battle::host::{Ask, Flow, Host};
use crate::battle::side::acting_order;
use crate::battle::{Event, Order, Question, Side};

impl Battle<'_> {
    pub(super) fn declare(&mut self, host: &mut impl Host, step: u8) -> Flow {
        for side in acting_order(&self.setup.sides) {
            if self.armies[side].initiatives() >> step & 1 == 0 {
                continue;
            }
            for place in 0..self.armies[side].len() {
                let unit = &self.armies[side].units[place];
                if unit.initiative == step && unit.is_living() && !unit.retreating {
                    self.declare_unit(host, side, place)?;
                }
            }
            if step == 0 && self.cards(side).kosmoral_second_attack {
                let army = &mut self.armies[side];
                let firing = || army.units.iter().filter(|unit| unit.shots > 0).map(Unit::id);
                if let Some(unit) = Ask(side, Question::SecondAttack, None).unit(host, firing().next(), firing)? {
                    army.commit(army.place_of(unit));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn declare_unit(&mut self, host: &mut impl Host, side: Side, place: usize) -> Flow {
        let unit = self.armies[side].units[place];
        let ask = Ask(side, Question::Declare, Some(unit.id()));
        match ask.order(host, self.doctrine_declares(&unit), || self.declarations(&unit))? {
            Order::Repair { unit: target } => {
                let patient = self.armies[side].place_of(target);
                self.armies[side].units[patient].hull += 1;
                host.note(Event::Repaired { unit: unit.id(), target, points: 1 });
            }
            Order::Support { unit: target, bonus } => {
                self.support(host, &unit, target, bonus);
                self.armies[side].units[place].aloft = unit.kind == Kind::AirForce;
                if unit.kind == Kind::AirForce && bonus == 1 {
                    let others = || self.friends(&unit).map(Unit::id).filter(|&other| other != target);
                    let ask = Ask(side, Question::SecondSupport, Some(unit.id()));
                    let second = ask.unit(host, others().next(), others)?;
                    if let Some(second) = second {
                        self.support(host, &unit, second, 1);
                    }
                }
            }
            _ if self.holds_fire(&unit) => {}
            _ => self.armies[side].commit(place),
        }
        Ok(())
    }

    fn holds_fire(&self, unit: &Unit) -> bool {
        self.round() <= self.design(unit).idle_rounds
            || (unit.side == Side::Defender && self.setup.mission.passive_enemy)
    }

    fn support(&mut self, host: &mut impl Host, unit: &Unit, target: usize, bonus: u8) {
        let place = self.armies[unit.side].place_of(target);
        let support = &mut self.armies[unit.side].units[place].support;
        *support = support.saturating_add(bonus.into());
        host.note(Event::Supported { unit: unit.id(), target, bonus });
    }

    fn friends(&self, unit: &Unit) -> impl Iterator<Item = &Unit> {
        self.armies[unit.side].living().filter(|other| other.number != unit.number)
    }

    fn is_damaged(&self, unit: &Unit) -> bool {
        unit.hull < self.design(unit).hull
    }

    /// Holding fire is not among them: a unit that has committed can still do so when its turn comes.
    fn declarations(&self, unit: &Unit) -> Vec<Order> {
        let support = |bonus| self.friends(unit).map(move |other| Order::Support { unit: other.id(), bonus });
        let mut orders = vec![Order::Attack];
        match unit.kind {
            Kind::AirForce => orders.extend(support(2).chain(support(1))),
            Kind::WarDrones => orders.extend(support(1)),
            Kind::HeavyInfantry => {
                let patients = self.friends(unit).filter(|other| other.kind.is(VEHICLES) && self.is_damaged(other));
                orders.extend(patients.map(|other| Order::Repair { unit: other.id() }));
            }
            _ => {}
        }
        orders
    }

    #[inline]
    fn doctrine_declares(&self, unit: &Unit) -> Order {
        let (own, enemies) = (&self.armies[unit.side], self.armies[unit.side.enemy()].kinds());
        let support = |kind, bonus| {
            let (_, other) = own.of(kind).find(|(_, other)| other.support == 0)?;
            Some(Order::Support { unit: other.id(), bonus })
        };
        let order = match unit.kind {
            Kind::AirForce if enemies & (FLIERS | BUILDINGS) == 0 => support(Kind::Artillery, 2),
            Kind::WarDrones if unit.side == Side::Defender && self.setup.mission.river => {
                support(Kind::Artillery, 1).or_else(|| support(Kind::Infantry, 1))
            }
            Kind::WarDrones if enemies & INFANTRY_CLASS == 0 => support(Kind::Artillery, 1),
            Kind::HeavyInfantry => own
                .of(Kind::Tank)
                .find(|(_, tank)| self.is_damaged(tank))
                .map(|(_, tank)| Order::Repair { unit: tank.id() }),
            _ => None,
        };
        order.unwrap_or(Order::Attack)
    }
}
