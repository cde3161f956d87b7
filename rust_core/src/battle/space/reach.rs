//! Where a move action can end (SKB-49, SKB-55, SKB-66, SKB-67, SKB-128).

use super::Battle;
use super::design::{Class, Part};
use super::hex::{Hex, Hexes, set_of};
use super::ship::STACK_LIMIT;
use super::surroundings::Pose;

pub(super) const TOP_SPEED: usize = 6;

/// A way to a hex, and the facings that the ship can take there.
#[derive(Debug, Clone, Copy)]
pub(super) struct Route {
    pub end: Pose,
    /// How far it may still turn each way.
    spin: u8,
    hexes: [Hex; TOP_SPEED],
    pub steps: usize,
}

impl Route {
    pub fn path(&self) -> &[Hex] {
        &self.hexes[..self.steps]
    }

    pub fn facings(&self) -> impl Iterator<Item = u8> + use<> {
        turns(self.end.facing, self.spin)
    }

    fn then(mut self, hex: Hex, facing: u8, spin: u8) -> Self {
        self.hexes[self.steps] = hex;
        Self { end: Pose { hex, facing }, spin, steps: self.steps + 1, ..self }
    }
}

fn turns(facing: u8, spin: u8) -> impl Iterator<Item = u8> {
    (0..6).filter(move |&other| facing.abs_diff(other).min(6 - facing.abs_diff(other)) <= spin)
}

impl Battle<'_> {
    /// The mines that the unit would trigger (SKB-58).
    pub(super) fn mines_for(&self, unit: usize) -> Hexes {
        let immune = self.design(unit).class == Class::Ks || self.is_cloaked(unit);
        if immune { 0 } else { set_of(self.state.mines.iter().copied()) }
    }

    fn agility(&self, unit: usize) -> Class {
        let smaller = [Class::Ks, Class::Ks, Class::Ks, Class::Us, Class::Hs, Class::Gs];
        let class = self.design(unit).class;
        if self.works(unit, Part::RotationDrive) { smaller[class as usize] } else { class }
    }

    /// All routes that avoid `shunned`, shortest first, staying put included. They may end on friends.
    fn routes(&self, unit: usize, shunned: Hexes) -> Vec<Route> {
        let (design, terrain, agility) = (self.design(unit), &self.mission().terrain, self.agility(unit));
        let free = design.is_faceless() || design.spacetime || agility == Class::Ks;
        let on_the_spot = match agility {
            _ if design.is_faceless() => 0,
            _ if free => 3,
            Class::Us | Class::Hs => 2,
            _ => 1,
        };
        let start = Route { end: self.pose(unit), spin: on_the_spot, hexes: Default::default(), steps: 0 };
        let closed = terrain.solid | shunned | self.hexes_of(|other| self[other].side != self[unit].side);
        let mut routes = vec![start];
        if design.spacetime {
            let near = Hex::all().filter(|hex| (1..=2).contains(&hex.distance(start.end.hex)) && !hex.is_in(closed));
            routes.extend(near.map(|hex| start.then(hex, start.end.facing, start.spin)));
            return routes;
        }
        let (mut seen, mut done): ([Hexes; 6], _) = ([start.end.hex.bit(); 6], 0);
        while let Some(&route) = routes.get(done).filter(|route| route.steps < design.speed as usize) {
            done += 1;
            if route.steps > 0 && design.class >= Class::Hs && route.end.hex.is_in(terrain.asteroids) {
                continue;
            }
            let before = match agility {
                _ if free => 3,
                Class::Us => 1,
                Class::Hs | Class::Gs => u8::from(route.steps == 0),
                _ => 0,
            };
            for facing in turns(route.end.facing, before) {
                let (hex, layer) = (route.end.hex.ahead(facing), if free { 0 } else { usize::from(facing) });
                if !hex.is_on_map() || hex.is_in(closed | seen[layer]) {
                    continue;
                }
                seen[layer] |= hex.bit();
                routes.push(match agility {
                    _ if free => route.then(hex, start.end.facing, start.spin),
                    Class::Us | Class::Hs => route.then(hex, facing, 1),
                    Class::Gs => route.then(hex, facing, (facing == start.end.facing).into()),
                    _ => route.then(hex, facing, 0),
                });
            }
        }
        routes
    }

    /// The routes that end on a free hex and trigger no mine.
    pub(super) fn safe_routes(&self, unit: usize) -> Vec<Route> {
        let (mut routes, taken) = (self.routes(unit, self.mines_for(unit)), self.taken());
        routes.retain(|route| route.steps == 0 || !route.end.hex.is_in(taken));
        routes
    }

    /// The safe routes, and then those through mines or onto a stack that the unit can join.
    pub(super) fn legal_routes(&self, unit: usize) -> Vec<Route> {
        let mut routes = self.safe_routes(unit);
        routes.extend(self.routes(unit, 0).into_iter().filter(|route| self.has_room_on(unit, route.end.hex)));
        routes
    }

    pub(super) fn has_room_on(&self, unit: usize, hex: Hex) -> bool {
        let there = self
            .all()
            .filter(|&other| other != unit && self[other].place == super::ship::Place::Map && self[other].hex == hex);
        let members: u32 = there.clone().map(|other| self[other].members()).sum();
        !hex.is_in(self.mission().terrain.solid)
            && members + self[unit].members() <= STACK_LIMIT
            && there.clone().all(|other| self.can_merge(unit, other))
    }
}
