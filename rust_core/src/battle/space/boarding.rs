//! Boarding, repelling and capture (SKB-81, SKB-82).

use super::{AnyHost, Battle};
use crate::battle::host::Flow;
use crate::battle::{Event, Order, Question, Shot};

impl Battle<'_> {
    pub(super) fn boardable(&self, unit: usize) -> impl Iterator<Item = usize> {
        let able = self.boarding(unit) > 0 && !self.mission().bombardment;
        let near = able.then(|| self.adjacent(unit, self[unit].side.enemy())).into_iter().flatten();
        near.filter(move |&target| {
            !self.design(target).small && !self.design(target).swarm && self.may_attack(unit, target, false)
        })
    }

    pub(super) fn board(&mut self, host: AnyHost, unit: usize, target: usize) -> Flow {
        self.break_cover(unit);
        let hits = host.hits(self[unit].side, self.boarding(unit), 4)?;
        host.note(Event::Boarded(Shot { unit, weapon: None, target, need: 4, hits }));
        if hits > 0 && self[target].boarders == 0 {
            self[target].boarded_in = self.state.round;
        }
        self[target].boarders += hits;
        self.repel(host, target)
    }

    pub(super) fn can_repel_again(&self, unit: usize) -> bool {
        self[unit].boarders > 0 && self[unit].hull > 0 && self[unit].boarded_in < self.state.round
    }

    pub(super) fn repel(&mut self, host: AnyHost, unit: usize) -> Flow {
        if self[unit].boarders == 0 {
            return Ok(());
        }
        let (hull, crew) = (self[unit].hull, self.boarding(unit));
        // A die of the crew succeeds half the time, and one of the hull a third.
        let doctrine = if 3 * crew > 2 * hull { Order::RepelWithCrew } else { Order::Repel };
        let legal = || [Order::Repel].into_iter().chain((crew > 0).then_some(Order::RepelWithCrew)).collect();
        let with_crew = self.ask(unit, Question::Repel).order(host, doctrine, legal)? == Order::RepelWithCrew;
        let (dice, need) = if with_crew { (crew, 4) } else { (hull, 5) };
        let hits = host.hits(self[unit].side, dice, need)?;
        self[unit].boarders = self[unit].boarders.saturating_sub(hits);
        host.note(Event::Repelled { unit, need, hits });
        self.check_capture(host, unit);
        Ok(())
    }

    pub(super) fn check_capture(&mut self, host: AnyHost, unit: usize) {
        if self[unit].boarders <= self[unit].hull {
            return;
        }
        let (side, owner) = (self[unit].side.enemy(), self.recruit(unit).side);
        let ship = &mut self[unit];
        (ship.side, ship.captured, ship.boarders) = (side, side != owner, 0);
        (ship.round.acted, ship.retreating, ship.commands) = (true, false, None);
        ship.round.seized = true;
        ship.holds_emptied = true;
        host.note(Event::Captured { unit });
        self.destroy_passengers(host, unit);
    }
}
