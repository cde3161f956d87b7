//! Where the doctrine moves a ship (SKB-147, SKB-148, SKB-160).

use std::cmp::Reverse;

use crate::battle::Side;
use crate::battle::space::reach::Route;
use crate::battle::space::surroundings::Pose;
use crate::battle::space::terrain::Paths;
use crate::battle::space::{Battle, Hex};

/// A pose that a route allows, with the number of weapons that would have a target there.
struct Candidate<'r> {
    route: &'r Route,
    pose: Pose,
    weapons: usize,
}

impl Battle<'_> {
    pub(in crate::battle::space) fn planned_pose(&self, unit: usize) -> Pose {
        let (route, facing) = self.plan_move(unit, &self.safe_routes(unit));
        Pose { hex: route.end.hex, facing }
    }

    /// The best of the routes, and the facing to end in.
    pub(in crate::battle::space) fn plan_move(&self, unit: usize, routes: &[Route]) -> (Route, u8) {
        let (terrain, design) = (&self.mission().terrain, self.design(unit));
        let shunned = terrain.solid | terrain.brink | self.mines_for(unit);
        let errand = self.errand(unit).map(|goals| Paths::to(goals, shunned));
        let enemies: Vec<_> = self.enemies(unit).collect();
        let candidates = self.candidates(unit, routes, &enemies);
        let idle = candidates.iter().all(|candidate| candidate.weapons == 0);
        let objective = self.objective(unit).filter(|_| idle);
        let stays = objective == Some(self[unit].hex) || (design.weapons.is_empty() && errand.is_none());
        let Some(quarry) = objective.or_else(|| self.quarry(unit, &enemies)).filter(|_| !stays) else {
            return (routes[0], routes[0].end.facing);
        };
        let (paths, faced) = (Paths::to([quarry], shunned), !design.is_faceless());
        let best = candidates.iter().min_by_key(|&&Candidate { route, pose: Pose { hex, facing }, weapons }| {
            let nearest = || enemies.iter().map(|&enemy| hex.distance(self[enemy].hex)).min().unwrap_or(0) as i32;
            (
                errand.as_ref().map(|paths| paths.from(hex)),
                Reverse(weapons),
                if weapons > 0 { -nearest() } else { paths.from(hex).into() },
                faced.then(|| (paths.from(hex.ahead(facing)), -hex.bearing(facing, quarry).x())),
                route.steps,
                hex,
                facing,
            )
        });
        best.map(|best| (*best.route, best.pose.facing)).expect("there is always a route")
    }

    fn candidates<'r>(&self, unit: usize, routes: &'r [Route], enemies: &[usize]) -> Vec<Candidate<'r>> {
        let on_brink = |route: &Route| route.end.hex.is_in(self.mission().terrain.brink);
        let cornered = routes.iter().all(on_brink);
        let longest = self.design(unit).weapons.iter().map(|weapon| weapon.range + 1).max().unwrap_or(0);
        let (mut candidates, mut near) = (Vec::with_capacity(4 * routes.len()), Vec::new());
        for route in routes.iter().filter(|route| cornered || !on_brink(route)) {
            near.clear();
            near.extend(enemies.iter().filter(|&&enemy| route.end.hex.distance(self[enemy].hex) <= longest));
            for facing in route.facings() {
                let pose = Pose { hex: route.end.hex, facing };
                let weapons = if near.is_empty() { 0 } else { self.weapons_with_target_among(unit, pose, &near) };
                candidates.push(Candidate { route, pose, weapons });
            }
        }
        candidates
    }

    /// The hexes that a scenario sends the unit to before all else.
    fn errand(&self, unit: usize) -> Option<Vec<Hex>> {
        if self.is_runner(unit) {
            return Some(Hex::all().filter(|hex| hex.is_in_zone(Side::Attacker)).collect());
        }
        self.mission().terrain.planet.filter(|_| self.is_lander(unit)).map(|planet| vec![planet])
    }

    fn objective(&self, unit: usize) -> Option<Hex> {
        let open = |&hex: &Hex| !self.afloat(self[unit].side).any(|friend| friend != unit && self.holds(friend, hex));
        self.mission().objectives.iter().copied().filter(open).min_by_key(|hex| hex.distance(self[unit].hex))
    }

    fn quarry(&self, unit: usize, enemies: &[usize]) -> Option<Hex> {
        let weapons = &self.design(unit).weapons;
        let rank = |enemy: usize| match self.is_ship(enemy) {
            true if weapons.iter().any(|weapon| self.lines(weapon, enemy).next().is_some()) => 0,
            false if weapons.iter().any(|weapon| weapon.bombard) => 1,
            _ => 2 + u8::from(!self.design(enemy).is_combatant()),
        };
        enemies.iter().min_by_key(|&&enemy| (rank(enemy), self.distance(unit, enemy))).map(|&enemy| self[enemy].hex)
    }
}
