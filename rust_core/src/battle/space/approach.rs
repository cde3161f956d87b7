//! Everything before round 1 (SKB-47, SKB-58, SKB-62).

use super::design::Part;
use super::ship::Place;
use super::{AnyHost, Battle, Hex};
use crate::battle::damage::Damage;
use crate::battle::host::Flow;
use crate::battle::side::{Witnesses, first_retreat_round};
use crate::battle::{Ask, Event, Question, Side};

const MINES_PER_SHIP: usize = 4;

impl Battle<'_> {
    pub(super) fn approach(&mut self, host: AnyHost) -> Flow {
        self.set_up();
        if self.mission().bombardment {
            return self.deploy(host);
        }
        for side in Side::DEFENDER_FIRST {
            self.lay_mines(host, side)?;
        }
        for side in Side::DEFENDER_FIRST {
            self.play_opening_cards(host, side);
        }
        self.reveal_cloaks();
        for side in Side::DEFENDER_FIRST {
            self.decline(host, side)?;
        }
        self.check_end(false);
        if self.state.ending.is_some() {
            return Ok(());
        }
        self.board_carriers();
        self.deploy(host)?;
        for side in Side::DEFENDER_FIRST {
            self.play_storm(host, side);
        }
        for unit in self.defender_first() {
            self.choose_stances(host, unit)?;
        }
        for unit in self.defender_first() {
            if self.has_map() && self.design(unit).is_scout() && self[unit].is_afloat() && !self.is_stabilised(unit) {
                self.move_action(host, unit)?;
            }
        }
        self.merge_stacks();
        self.check_end(false);
        Ok(())
    }

    fn defender_first(&self) -> Vec<usize> {
        Side::DEFENDER_FIRST.into_iter().flat_map(|side| self.afloat(side)).filter(|&unit| self.is_ship(unit)).collect()
    }

    fn set_up(&mut self) {
        for unit in self.all() {
            let hex = if self.is_ship(unit) { self.recruit(unit).start } else { self.mission().terrain.planet };
            let ship = &mut self[unit];
            ship.facing = [0, 3][ship.side];
            if let Some(hex) = hex.filter(|_| ship.hull > 0) {
                (ship.place, ship.hex) = (Place::Map, hex);
            }
        }
    }

    fn lay_mines(&mut self, host: AnyHost, side: Side) -> Flow {
        let layers = self.in_battle(side).filter(|&unit| self.design(unit).has(Part::Mines)).count();
        let count = layers * MINES_PER_SHIP + [0, self.mission().enemy_mines][side];
        for _ in 0..if self.has_map() { count } else { 0 } {
            let outside = Hex::all().filter(|hex| !Side::BOTH.iter().any(|&side| hex.is_in_zone(side)));
            let open: Vec<_> = outside
                .filter(|hex| !hex.is_in(self.mission().terrain.solid) && !self.state.mines.contains(hex))
                .collect();
            let doctrine = open.iter().copied().min_by_key(|hex| hex.rank());
            let Some(hex) = Ask(side, Question::Mine, None).hex(host, doctrine, true, || open)? else {
                break;
            };
            self.state.mines.push(hex);
            host.note(Event::Mined { side, hex });
        }
        Ok(())
    }

    fn play_opening_cards(&mut self, host: AnyHost, side: Side) {
        let cards = self.cards(side);
        for (card, unit, hull) in [("omni_strike", cards.omni_strike, 1), ("dark_matter", cards.dark_matter, 2)] {
            if let Some(victim) = unit {
                host.note(Event::Card { side, card, unit });
                self.suffer(host, victim, Damage::hull(hull));
            }
        }
        if cards.witnesses == Some(Witnesses::Withdraw) && !self.is_trapped() {
            host.note(Event::Card { side, card: "witnesses", unit: None });
            let able = self.able_to_retreat(side, &self.ships(side));
            self.leave(host, side, &able, false);
        }
    }

    fn is_trapped(&self) -> bool {
        first_retreat_round(&self.setup.sides) > 2
    }

    fn play_storm(&mut self, host: AnyHost, side: Side) {
        if let Some(damage) = self.cards(side).storm {
            host.note(Event::Card { side, card: "storm", unit: None });
            for unit in self.ships(side.enemy()) {
                if self[unit].place != Place::Aboard {
                    self.suffer(host, unit, damage.times(self[unit].members()));
                }
            }
        }
    }

    fn reveal_cloaks(&mut self) {
        for side in Side::BOTH {
            let sees = |unit| self.design(unit).has(Part::Sensors) && self.design(unit).sensors >= 2;
            if self.setup.sides[side].watchful || self.in_battle(side).any(sees) {
                self.ships(side.enemy()).into_iter().for_each(|unit| self[unit].cloaked = false);
            }
        }
    }

    /// A Scout retreats, so it needs a way out; a cloaked ship only stays hidden (SKB-90, SKB-122).
    fn decline(&mut self, host: AnyHost, side: Side) -> Flow {
        for unit in self.ships(side) {
            let scouts =
                self.design(unit).is_scout() && !self.is_trapped() && !self.able_to_retreat(side, &[unit]).is_empty();
            if (scouts || self[unit].cloaked) && self.ask(unit, Question::Decline).whether(host, false)? {
                self.depart(host, unit);
            }
        }
        Ok(())
    }
}
