//! A ship's turn: what happens at its start, and then its two actions (SKB-65).

use super::design::Part;
use super::ship::Place;
use super::{AnyHost, Battle};
use crate::battle::damage::Damage;
use crate::battle::host::Flow;
use crate::battle::{Event, Order, Question};

/// The actions that a ship still has.
#[derive(Clone, Copy)]
struct Actions {
    moves: bool,
    attacks: bool,
}

impl Actions {
    /// The move comes first, as the doctrine gives it up first.
    fn left(self) -> Vec<Order> {
        [(self.moves, Order::Move), (self.attacks, Order::Attack)]
            .into_iter()
            .filter_map(|(left, order)| left.then_some(order))
            .collect()
    }

    fn spend(&mut self, order: Order) {
        self.moves &= !matches!(order, Order::Move | Order::WholeTurn);
        self.attacks &= !matches!(order, Order::Attack | Order::WholeTurn);
    }
}

impl Battle<'_> {
    pub(super) fn take_turn(&mut self, host: AnyHost, unit: usize) -> Flow {
        let launched = self[unit].place == Place::Aboard;
        if launched && !self.launch(host, unit)? {
            return Ok(());
        }
        let moves = self.has_map() && self.is_ship(unit) && !launched && !self.is_stabilised(unit);
        let mut actions = Actions { moves, attacks: true };
        self[unit].commands = None;
        for _ in 0..std::mem::take(&mut self[unit].hacked) {
            if let Some(&first) = actions.left().first() {
                actions.spend(self.ask(unit, Question::LoseAction).order(host, first, || actions.left())?);
            }
        }
        self.burn(host, unit);
        self.fester(host, unit, &mut actions)?;
        self.recover(unit);
        if self[unit].round.seized {
            return Ok(());
        }
        self.choose_stances_in_turn(host, unit, actions.moves)?;
        self.support(host, unit)?;
        self.act(host, unit, actions)
    }

    /// SKB-127.
    fn burn(&mut self, host: AnyHost, unit: usize) {
        if self[unit].burn > 0 {
            host.note(Event::Marker { unit, marker: "burning" });
            self.suffer(host, unit, Damage::energy(self[unit].burn));
            self[unit].burn -= 1;
        }
    }

    /// SKB-125.
    fn fester(&mut self, host: AnyHost, unit: usize, actions: &mut Actions) -> Flow {
        if self[unit].infection == 0 {
            return Ok(());
        }
        host.note(Event::Marker { unit, marker: "festering" });
        self.suffer(host, unit, Damage::hull(self[unit].infection));
        let left = actions.left();
        // The doctrine gives up a move and nothing else, but without a map the attack stands in for the move.
        let doctrine =
            left.first().copied().filter(|&first| first == Order::Move || !self.has_map()).unwrap_or(Order::Pass);
        let order = self
            .ask(unit, Question::Infection)
            .order(host, doctrine, || [&left, &[Order::WholeTurn, Order::Pass][..]].concat())?;
        actions.spend(order);
        self[unit].infection =
            self[unit].infection + u32::from(order == Order::Pass) - u32::from(order == Order::WholeTurn);
        Ok(())
    }

    /// EMP decay, shield capacitors and regenerative armour (SKB-79, SKB-108, SKB-110).
    fn recover(&mut self, unit: usize) {
        let design = self.design(unit);
        self.remove_emp(unit);
        if design.has(Part::ShieldCapacitors) {
            self.restore_shield(unit);
        }
        if design.has(Part::RegenerativeArmour) && !self[unit].armour_broken {
            self[unit].armour = self[unit].armour.max(self.full(unit).armour);
        }
    }

    fn act(&mut self, host: AnyHost, unit: usize, mut actions: Actions) -> Flow {
        while let Some(&first) = actions.left().first().filter(|_| !self[unit].round.seized) {
            let repels = self.can_repel_again(unit);
            let doctrine = if repels && actions.moves { Order::Repel } else { first };
            let legal = || {
                let whole = actions.moves && actions.attacks && self[unit].hull > 0;
                let splits = (1..self[unit].members()).filter(|_| whole).map(|count| Order::Split { count });
                // The attack action offers repelling too, and either action can be spent on nothing.
                actions
                    .left()
                    .into_iter()
                    .chain((repels && actions.moves).then_some(Order::Repel))
                    .chain(splits)
                    .collect()
            };
            match self.ask(unit, Question::Action).order(host, doctrine, legal)? {
                Order::Split { count } => _ = self.split(unit, count),
                Order::Repel => {
                    actions.moves = false;
                    self.repel(host, unit)?;
                }
                Order::Move => {
                    actions.moves = false;
                    actions.attacks &= self.move_action(host, unit)?;
                }
                _ => {
                    actions.attacks = false;
                    self.attack_action(host, unit)?;
                    actions.moves &= !self.is_stabilised(unit);
                }
            }
        }
        Ok(())
    }
}
