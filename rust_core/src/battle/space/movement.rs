//! The move action, launching and docking, mines and Repulsion (SKB-58, SKB-87, SKB-97).

use super::design::Class;
use super::reach::Route;
use super::ship::Place;
use super::surroundings::Pose;
use super::{AnyHost, Battle, Hex};
use crate::battle::damage::Damage;
use crate::battle::host::Flow;
use crate::battle::{Ask, Event, Order, Question, Side};

impl Ask {
    /// One of the hexes; with `optional`, perhaps none.
    pub(super) fn hex(
        self,
        host: AnyHost,
        doctrine: Option<Hex>,
        optional: bool,
        legal: impl FnOnce() -> Vec<Hex>,
    ) -> Flow<Option<Hex>> {
        let orders =
            || legal().into_iter().map(|hex| Order::Hex { hex }).chain(optional.then_some(Order::Pass)).collect();
        Ok(match self.order(host, doctrine.map_or(Order::Pass, |hex| Order::Hex { hex }), orders)? {
            Order::Hex { hex } => Some(hex),
            _ => None,
        })
    }

    pub(super) fn facing(self, host: AnyHost, doctrine: u8, legal: impl Fn(u8) -> bool) -> Flow<u8> {
        let orders = || (0..6).filter(|&facing| legal(facing)).map(|facing| Order::Face { facing }).collect();
        Ok(match self.order(host, Order::Face { facing: doctrine }, orders)? {
            Order::Face { facing } => facing,
            _ => doctrine,
        })
    }
}

impl Battle<'_> {
    /// Returns whether its turn goes on, which it does not after docking or a fatal mine.
    pub(super) fn move_action(&mut self, host: AnyHost, unit: usize) -> Flow<bool> {
        let (mut route, mut facing) = self.plan_move(unit, &self.safe_routes(unit));
        if host.asks(self[unit].side, Question::Move) {
            (route, facing) = self.order_move(host, unit, route.end.hex)?;
        }
        let (start, mut sunk) = (self.pose(unit), false);
        for &hex in route.path() {
            let afloat = self[unit].hull > 0;
            self.enter(host, unit, hex);
            sunk = afloat && self[unit].hull == 0;
            if sunk {
                break;
            }
        }
        self[unit].facing = facing;
        if self.pose(unit) != start {
            let facing = Some(facing).filter(|_| !self.design(unit).is_faceless());
            host.note(Event::Moved { unit, hex: self[unit].hex, facing });
        }
        Ok(!sunk && !self.offer_dock(host, unit)?)
    }

    fn order_move(&mut self, host: AnyHost, unit: usize, planned: Hex) -> Flow<(Route, u8)> {
        let mut routes = self.legal_routes(unit);
        let mut hexes: Vec<_> = routes.iter().map(|route| route.end.hex).collect();
        hexes.sort_unstable();
        hexes.dedup();
        let hex = self.ask(unit, Question::Move).hex(host, Some(planned), false, || hexes)?;
        routes.retain(|route| Some(route.end.hex) == hex);
        let safe = |route: &&Route| !route.path().iter().any(|hex| hex.is_in(self.mines_for(unit)));
        let preferred: Vec<_> = routes.iter().filter(safe).copied().collect();
        let (_, best) = self.plan_move(unit, if preferred.is_empty() { &routes } else { &preferred });
        let route_to = |facing| routes.iter().find(|route| route.facings().any(|other| other == facing));
        // A commander who is asked for the facing should see the ship where it will be.
        let start = std::mem::replace(&mut self[unit].hex, routes[0].end.hex);
        let facing = self.ask(unit, Question::Facing).facing(host, best, |facing| route_to(facing).is_some())?;
        self[unit].hex = start;
        Ok((*route_to(facing).expect("only facings with a route are offered"), facing))
    }

    fn offer_dock(&mut self, host: AnyHost, unit: usize) -> Flow<bool> {
        let hangars =
            || self.adjacent(unit, self[unit].side).filter(|&other| self[unit].hull > 0 && self.can_dock(unit, other));
        let carrier = self.ask(unit, Question::Dock).unit(host, None, hangars)?;
        if let Some(target) = carrier {
            self.stow(unit, target);
            host.note(Event::Docked { unit, target });
        }
        Ok(carrier.is_some())
    }

    fn enter(&mut self, host: AnyHost, unit: usize, hex: Hex) {
        self[unit].hex = hex;
        if self[unit].hull > 0 && hex.is_in(self.mines_for(unit)) {
            self.state.mines.retain(|&mine| mine != hex);
            host.note(Event::MineHit { unit, hex });
            let damage = Damage::projectile(3 + self.design(unit).class as u32 - Class::Us as u32);
            let damage = self.soften(host, unit, damage);
            self.suffer(host, unit, damage);
        }
        self.state.broken_through |= self.is_runner(unit) && self[unit].hull > 0 && hex.is_in_zone(Side::Attacker);
    }

    /// Returns whether it has left its carrier.
    pub(super) fn launch(&mut self, host: AnyHost, unit: usize) -> Flow<bool> {
        let Some(carrier) = self[unit].carrier.filter(|&carrier| self[carrier].is_afloat()) else {
            return Ok(false);
        };
        let (taken, Pose { hex, facing }) = (self.taken(), self.pose(carrier));
        let doctrine = hex.neighbours().find(|hex| !hex.is_in(taken));
        let legal = || hex.neighbours().filter(|&hex| self.has_room_on(unit, hex)).collect();
        let Some(hex) = self.ask(unit, Question::Launch).hex(host, doctrine, true, legal)? else {
            return Ok(false);
        };
        self.put_on_map(host, unit, hex, facing)?;
        Ok(true)
    }

    pub(super) fn put_on_map(&mut self, host: AnyHost, unit: usize, hex: Hex, facing: u8) -> Flow {
        let ship = &mut self[unit];
        (ship.place, ship.carrier, ship.hex, ship.facing) = (Place::Map, None, hex, facing);
        host.note(Event::Deployed { unit, hex });
        if !self.design(unit).is_faceless() {
            self[unit].facing = self.ask(unit, Question::Facing).facing(host, facing, |_| true)?;
        }
        Ok(())
    }

    pub(super) fn repulse(&mut self, host: AnyHost, unit: usize) {
        for direction in 0..6 {
            let (mut chain, mut hex) = (Vec::new(), self[unit].hex.ahead(direction));
            while hex.is_in(self.hexes_of(|other| self.design(other).speed > 0)) {
                chain.extend(self.all().filter(|&other| self[other].place == Place::Map && self[other].hex == hex));
                hex = hex.ahead(direction);
            }
            if !hex.is_on_map() || hex.is_in(self.taken()) {
                continue;
            }
            for other in chain.into_iter().rev() {
                let hex = self[other].hex.ahead(direction);
                host.note(Event::Pushed { unit: other, hex });
                self.enter(host, other, hex);
            }
        }
    }
}
