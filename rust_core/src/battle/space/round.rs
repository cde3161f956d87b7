//! Rounds and steps (SKB-15 to SKB-18, SKB-64, SKB-71).

use super::ship::{Place, RoundMarks};
use super::{AnyHost, Battle};
use crate::battle::damage::Damage;
use crate::battle::host::{Flow, Host};
use crate::battle::side::{WayOut, acting_order, first_plague_round};
use crate::battle::{Ask, Ending, Event, Fate, Fight, Question, ROUND_CAP, Reason, Side};

impl Fight for Battle<'_> {
    fn play_round(&mut self, host: &mut impl Host) -> Flow {
        match self.state.round {
            0 => self.approach(host)?,
            _ if self.mission().bombardment => self.bombardment(host)?,
            _ => self.main_phase(host)?,
        }
        self.state.round += 1;
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.state.ending
    }

    fn losses(&self, mut lost: impl FnMut(Side, usize)) {
        for (unit, recruit) in self.setup.units.iter().enumerate() {
            if matches!(self.state.fate(unit), Fate::Destroyed | Fate::Captured) {
                lost(recruit.side, recruit.design);
            }
        }
    }
}

impl Battle<'_> {
    fn main_phase(&mut self, host: AnyHost) -> Flow {
        host.note(Event::Round { round: self.state.round });
        for unit in self.all() {
            if self.recruit(unit).crystal_plague && self[unit].is_in_battle() {
                self[unit].armour += self[unit].members();
            }
        }
        self.deploy(host)?;
        for side in Side::BOTH {
            self.declare_retreat(host, side)?;
        }
        let mut steps: Vec<_> = self.setup.designs.iter().map(|design| design.initiative).chain([0]).collect();
        steps.sort_unstable();
        steps.dedup();
        for step in steps.into_iter().rev() {
            self.play_step(host, step)?;
            self.check_end(false);
            if self.state.ending.is_some() {
                return Ok(());
            }
        }
        self.end_round(host);
        Ok(())
    }

    fn play_step(&mut self, host: AnyHost, step: u32) -> Flow {
        self.state.step = Some(step);
        let encores: Vec<_> =
            self.all().filter(|&unit| step == 0 && self.recruit(unit).flagship && self[unit].is_afloat()).collect();
        for unit in self.all() {
            let acts =
                self.design(unit).initiative == step && self[unit].is_in_battle() && self.design(unit).is_combatant();
            self[unit].round.strength = self[unit].members() * u32::from(acts);
        }
        for side in acting_order(&self.setup.sides) {
            let second = self.grant_second_attack(host, side, step)?;
            for unit in self.all() {
                if self.is_outpaced(unit) {
                    self[unit].round.strength = self[unit].round.strength.min(self[unit].members());
                }
                if self.is_ready(unit, side) && self[unit].round.strength > 0 && !self[unit].round.acted {
                    self[unit].round.acted = true;
                    self.take_turn(host, unit)?;
                }
                let again = encores.contains(&unit) || second == Some(unit);
                if again && self.is_ready(unit, side) && self[unit].place == Place::Map {
                    self.attack_action(host, unit)?;
                }
            }
        }
        self.state.step = None;
        for ship in self.state.units.iter_mut().filter(|ship| ship.place == Place::Map && ship.hull == 0) {
            ship.place = Place::Destroyed;
        }
        self.merge_stacks();
        Ok(())
    }

    fn is_ready(&self, unit: usize, side: Side) -> bool {
        let ship = &self[unit];
        let present = matches!(ship.place, Place::Map | Place::Aboard) && (ship.hull > 0 || !self.is_outpaced(unit));
        ship.side == side && present && !ship.retreating && !ship.round.seized
    }

    /// A flagship's second attack does not add up with this (SKB-129).
    fn grant_second_attack(&self, host: AnyHost, side: Side, step: u32) -> Flow<Option<usize>> {
        if step > 0 || !self.cards(side).kosmoral_second_attack {
            return Ok(None);
        }
        let slow = || {
            self.all().filter(|&unit| {
                self.is_ready(unit, side) && self[unit].round.strength > 0 && !self.recruit(unit).flagship
            })
        };
        Ask(side, Question::SecondAttack, None).unit(host, slow().next(), slow)
    }

    /// SKB-137.
    fn bombardment(&mut self, host: AnyHost) -> Flow {
        for unit in self.ships(Side::Attacker) {
            self.attack_action(host, unit)?;
        }
        self.state.ending = Some(Ending { winner: None, reason: Reason::Mission, round: 1 });
        Ok(())
    }

    fn end_round(&mut self, host: AnyHost) {
        let plague_bites = self.state.round >= first_plague_round(&self.setup.sides);
        for unit in self.all() {
            if self.has_map() && self[unit].is_afloat() && self[unit].hex.is_in(self.mission().terrain.brink) {
                host.note(Event::Marker { unit, marker: "black_hole" });
                self.suffer(host, unit, Damage::hull(1));
            }
            if plague_bites && self.recruit(unit).crystal_plague {
                self.suffer(host, unit, Damage::hull(self[unit].members()));
            }
        }
        for side in Side::BOTH {
            let leaving: Vec<_> = self.in_battle(side).filter(|&unit| self[unit].retreating).collect();
            self.leave(host, side, &leaving, self.must_retreat(side));
        }
        self.state.units.iter_mut().for_each(|ship| (ship.round, ship.retreating) = (RoundMarks::default(), false));
        self.score_objectives(host);
        self.check_end(true);
        if self.state.ending.is_none() && self.state.round == ROUND_CAP {
            self.state.ending = Some(Ending::at_round_cap());
            let side = Side::BOTH[usize::from(self.setup.sides[Side::Attacker].way_out == WayOut::Never)];
            self.leave(host, side, &self.ships(side), true);
        }
    }

    pub(super) fn check_end(&mut self, round_over: bool) {
        let left = Side::BOTH.map(|side| self.in_battle(side).any(|unit| self.design(unit).is_combatant()));
        self.state.ending = self.judge_mission(left, round_over);
    }
}
