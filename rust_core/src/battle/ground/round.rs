//! Rounds and steps (SKB-15 to SKB-19, SKB-38).

use super::Battle;
use super::design::BUILDINGS;
use crate::battle::damage::Damage;
use crate::battle::host::{Ask, Flow, Host};
use crate::battle::side::{WayOut, acting_order, first_plague_round, first_retreat_round};
use crate::battle::{Ending, Event, Order, Question, ROUND_CAP, Side};

impl Battle<'_> {
    /// Starts a round or makes one attack, and goes on until the next attack or the end of the round.
    #[inline]
    pub fn advance(&mut self, host: &mut impl Host) -> Flow {
        if let Some((side, place)) = self.next_shooter() {
            self.fire(host, side, place)?;
        } else if self.round() == 0 {
            self.play_opening_cards(host);
            return Ok(());
        } else {
            self.start_round(host)?;
        }
        while self.next_shooter().is_none() {
            self.check_end(host, false);
            let done = self.progress.step.map_or(0, |step| u32::MAX << step);
            let waiting = (self.armies[0].initiatives() | self.armies[1].initiatives()) & !done;
            self.progress.step = waiting.checked_ilog2().filter(|_| self.ending.is_none()).map(|step| step as u8);
            match self.progress.step {
                Some(step) => self.declare(host, step)?,
                None if self.ending.is_none() => {
                    self.end_round(host);
                    break;
                }
                None => break,
            }
        }
        Ok(())
    }

    #[inline]
    fn next_shooter(&mut self) -> Option<(Side, usize)> {
        let [first, second] = acting_order(&self.setup.sides);
        match self.armies[first].next_shooter() {
            Some(place) => Some((first, place)),
            None => Some((second, self.armies[second].next_shooter()?)),
        }
    }

    fn play_opening_cards(&mut self, host: &mut impl Host) {
        for side in Side::DEFENDER_FIRST {
            let cards = self.cards(side);
            for (card, unit, hull) in [("omni_strike", cards.omni_strike, 1), ("hatred", cards.hatred_victim, 255)] {
                if let Some(number) = unit {
                    host.note(Event::Card { side, card, unit });
                    let owner = self.setup.units[number].side;
                    self.wound(host, owner, self.armies[owner].place_of(number), Damage::hull(hull), 0);
                }
            }
        }
        self.check_end(host, false);
        self.progress.round = 1;
    }

    fn start_round(&mut self, host: &mut impl Host) -> Flow {
        host.note(Event::Round { round: self.round() });
        self.reinforce_at_start(host);
        for unit in self.armies.iter_mut().flat_map(|army| &mut army.units) {
            unit.armour = unit.armour.saturating_add((unit.crystal_plague && unit.is_living()).into());
        }
        self.declare_retreat(host)?;
        self.storm_prison(host)
    }

    /// Only an attacking army has somewhere to go (SKB-20).
    fn declare_retreat(&mut self, host: &mut impl Host) -> Flow {
        let (side, party) = (Side::Attacker, &self.setup.sides[Side::Attacker]);
        let considered = party.threshold > 0 || host.asks(side, Question::Retreat);
        if !considered || !party.may_retreat() || self.round() < first_retreat_round(&self.setup.sides) {
            return Ok(());
        }
        let recruits = self.setup.units.iter().filter(|recruit| recruit.side == side);
        let starting = recruits
            .map(|recruit| u32::from(self.setup.designs[recruit.design].hull).saturating_sub(recruit.damage.hull));
        let beaten = party.is_beaten(self.armies[side].living().map(|unit| u32::from(unit.hull)).sum(), starting.sum());
        loop {
            let able = self.armies[side].living().filter(|unit| !unit.retreating && !unit.kind.is(BUILDINGS));
            let able: Vec<_> = able.map(|unit| unit.id()).collect();
            if able.is_empty() {
                return Ok(());
            }
            let leaving = match Ask(side, Question::Retreat, None).retreat(
                host,
                beaten,
                if able.len() > 1 { &able } else { &[] },
            )? {
                Order::All => able,
                Order::Unit { unit } => vec![unit],
                _ => return Ok(()),
            };
            for unit in leaving {
                let place = self.armies[side].place_of(unit);
                self.armies[side].units[place].retreating = true;
                host.note(Event::Retreating { unit });
            }
        }
    }

    fn storm_prison(&mut self, host: &mut impl Host) -> Flow {
        let Some(holder) = Side::BOTH.into_iter().find(|&side| self.cards(side).storm_prison) else {
            return Ok(());
        };
        let side = Side::BOTH[self.round() as usize % 2];
        let victims: Vec<_> = self.armies[side].living().map(|unit| unit.id()).collect();
        let unit = match Side::BOTH.into_iter().find(|&side| self.cards(side).storm_eye) {
            Some(eye) => {
                let orders: Vec<_> = victims.iter().map(|&unit| Order::Unit { unit }).collect();
                let order = Ask(eye, Question::StormPrison, None).order(host, orders[0], || orders.clone())?;
                orders.iter().position(|&other| other == order).map_or(victims[0], |index| victims[index])
            }
            None => victims[host.draw(holder, victims.len())?],
        };
        host.note(Event::Card { side: holder, card: "storm_prison", unit: Some(unit) });
        self.wound(host, side, self.armies[side].place_of(unit), Damage::energy(1), 0);
        Ok(())
    }

    fn end_round(&mut self, host: &mut impl Host) {
        let plague_bites = self.round() >= first_plague_round(&self.setup.sides);
        for side in Side::BOTH {
            for place in 0..self.armies[side].len() {
                let design = self.design(&self.armies[side].units[place]);
                let unit = &mut self.armies[side].units[place];
                (unit.support, unit.aloft) = (0, false);
                if design.regrows && unit.is_living() && unit.armour < design.armour {
                    unit.armour += 1;
                }
                let retreating = std::mem::take(&mut unit.retreating);
                if unit.crystal_plague && plague_bites {
                    self.wound(host, side, place, Damage::hull(1), 0);
                }
                if retreating {
                    self.withdraw(host, side, place);
                }
            }
        }
        self.reinforce_at_end(host);
        self.check_end(host, true);
        if self.ending.is_none() && self.round() == ROUND_CAP {
            self.ending = Some(Ending::at_round_cap());
            self.withdraw_attacker(host);
        }
        self.progress.round += 1;
    }

    fn withdraw_attacker(&mut self, host: &mut impl Host) {
        let side = Side::Attacker;
        for place in 0..self.armies[side].len() {
            if self.setup.sides[side].way_out == WayOut::CutOff {
                self.wound(host, side, place, Damage::hull(255), 0);
            }
            self.withdraw(host, side, place);
        }
    }

    fn withdraw(&mut self, host: &mut impl Host, side: Side, place: usize) {
        let unit = &mut self.armies[side].units[place];
        if unit.is_living() {
            unit.left = true;
            host.note(Event::Left { unit: unit.id() });
            self.armies[side].strike_off(place);
        }
    }

    #[inline]
    fn check_end(&mut self, host: &mut impl Host, round_over: bool) {
        let left = self.armies.each_ref().map(|army| army.kinds() != 0);
        self.ending = self.judge_mission(Ending::of_survivors(left, self.round()), round_over);
        if self.ending.is_some_and(|ending| ending.winner == Some(Side::Attacker)) {
            self.give_prize(host);
        }
    }
}
