//! The evaluation phase (SKB-72, SKB-74, SKB-75).

use super::design::Part;
use super::ship::Place;
use super::{Setup, State};
use crate::battle::{Fate, Report, UnitReport};

impl State {
    pub(super) fn fate(&self, unit: usize) -> Fate {
        let ship = self.units.iter().find(|stack| stack.mates.contains(&unit)).unwrap_or(&self.units[unit]);
        match ship.place {
            Place::Destroyed => Fate::Destroyed,
            _ if ship.captured => Fate::Captured,
            Place::Left => Fate::Retreated,
            _ => Fate::Survived,
        }
    }

    pub fn report(&self, setup: &Setup) -> Option<Report> {
        let mut report = Report::new(self.ending?, Vec::new(), self.played);
        let mut half_points = 0;
        for (unit, (ship, recruit)) in self.units.iter().zip(&setup.units).enumerate() {
            let (design, fate) = (&setup.designs[recruit.design], self.fate(unit));
            let damage =
                if design.is_ship() || fate == Fate::Destroyed { 0 } else { design.hull.saturating_sub(ship.hull) };
            report.units.push(UnitReport { side: recruit.side, design: recruit.design, fate, damage });
            if fate == Fate::Destroyed || ship.holds_emptied {
                report.passengers_lost[recruit.side] += recruit.passengers.min(design.transport);
            }
            if fate != Fate::Destroyed || !design.is_ship() {
                continue;
            }
            report.victory_points[ship.side.enemy()] += u32::from(design.trophy || recruit.flagship);
            report.salvage[ship.side] += design.cost.div_ceil(2) * u32::from(design.has(Part::SalvageModule));
            if !ship.captured && report.ending.winner == Some(ship.side.enemy()) {
                half_points += if design.small { 1 } else { 2 * design.hull };
            }
        }
        report.loot = half_points / 2;
        Some(report)
    }
}
