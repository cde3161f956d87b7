//! Stances and support at the start of a turn, with the doctrine's choices (SKB-150, SKB-151).

use std::cmp::Reverse;

use super::design::Part;
use super::surroundings::AURA;
use super::{AnyHost, Battle};
use crate::battle::damage::Layers;
use crate::battle::host::Flow;
use crate::battle::{Event, Question, Shot};

impl Battle<'_> {
    /// In the approach phase.
    pub(super) fn choose_stances(&mut self, host: AnyHost, unit: usize) -> Flow {
        self.switch_fields(host, unit, true)?;
        let design = self.design(unit);
        let doctrine = design.speed == 0
            || !self.has_map()
            || design.weapons.iter().any(|weapon| weapon.is_gun() && weapon.range >= 5);
        if self.can_stabilise(unit) && self.ask(unit, Question::Stabilise).whether(host, doctrine)? {
            self.switch_stabilisers(host, unit);
        }
        self.name_untouchable(host, unit)
    }

    pub(super) fn choose_stances_in_turn(&mut self, host: AnyHost, unit: usize, moves: bool) -> Flow {
        let hides = self.design(unit).has(Part::HologramField) && {
            let pose = if moves { self.planned_pose(unit) } else { self.pose(unit) };
            self.weapons_with_target(unit, pose) == 0
        };
        self.switch_fields(host, unit, hides)?;
        self.name_untouchable(host, unit)
    }

    fn switch_fields(&mut self, host: AnyHost, unit: usize, hides: bool) -> Flow {
        if self.design(unit).has(Part::HologramField) {
            let on = self.ask(unit, Question::Hologram).whether(host, hides)?;
            if std::mem::replace(&mut self[unit].hologram, on) != on {
                host.note(Event::Stance { unit, stance: "hologram", on });
            }
        }
        if self.design(unit).has(Part::Jammer) {
            let exposed = |&other: &usize| {
                let mut parts = self.design(other).parts.list.iter();
                self.distance(unit, other) <= AURA && parts.any(|&part| part.is_active() && part != Part::Jammer)
            };
            let pays =
                self.enemies(unit).filter(exposed).count() > self.afloat(self[unit].side).filter(exposed).count();
            let on = self.ask(unit, Question::Jammer).whether(host, pays)?;
            if std::mem::replace(&mut self[unit].jamming, on) != on {
                host.note(Event::Stance { unit, stance: "jammer", on });
            }
        }
        Ok(())
    }

    pub(super) fn switch_stabilisers(&mut self, host: AnyHost, unit: usize) {
        self[unit].stabilised ^= true;
        host.note(Event::Stance { unit, stance: "stabilisers", on: self[unit].stabilised });
    }

    /// SKB-103.
    fn name_untouchable(&mut self, host: AnyHost, unit: usize) -> Flow {
        let design = self.design(unit);
        if !(design.untouchable || design.has(Part::GravityShield)) || self[unit].round.shielded_someone {
            return Ok(());
        }
        let legal = || {
            [unit]
                .into_iter()
                .chain(self.adjacent(unit, self[unit].side))
                .chain(self.adjacent(unit, self[unit].side.enemy()))
        };
        if let Some(named) = self.ask(unit, Question::Untouchable).unit(host, Some(unit), legal)? {
            self[unit].round.shielded_someone = true;
            self[named].round.untouchable = true;
            host.note(Event::Marker { unit: named, marker: "untouchable" });
        }
        Ok(())
    }

    pub(super) fn support(&mut self, host: AnyHost, unit: usize) -> Flow {
        self.repair(host, unit)?;
        if self.works(unit, Part::CommandCentre) {
            let doctrine = self.enemy_ships(unit).min_by_key(|&other| Reverse(self[other].hull));
            self[unit].commands =
                self.ask(unit, Question::CommandCentre).unit(host, doctrine, || self.enemy_ships(unit))?;
            if let Some(unit) = self[unit].commands {
                host.note(Event::Marker { unit, marker: "named" });
            }
        }
        if self.works(unit, Part::EwCentre) {
            self.hack(host, unit)?;
        }
        Ok(())
    }

    fn enemy_ships(&self, unit: usize) -> impl Iterator<Item = usize> {
        self.enemies(unit).filter(|&other| self.is_ship(other))
    }

    /// SKB-112.
    fn hack(&mut self, host: AnyHost, unit: usize) -> Flow {
        let number = |other: usize| 2 + self.distance(unit, other) + self[other].hull / 2;
        let open = || self.enemy_ships(unit).filter(|&other| number(other) <= 6);
        if let Some(target) =
            self.ask(unit, Question::ElectronicWarfare).unit(host, open().min_by_key(|&other| number(other)), open)?
        {
            let need = number(target) as u8;
            let hits = host.hits(self[unit].side, 1, need)?;
            self[target].hacked += hits;
            host.note(Event::Hacked(Shot { unit, weapon: None, target, need, hits }));
        }
        Ok(())
    }

    fn missing(&self, unit: usize) -> Layers {
        let (ship, full) = (&self[unit], self.full(unit));
        let shield = full.shield + self.design(unit).absorption() * ship.members() - ship.shield - ship.absorption;
        Layers { shield, armour: full.armour.saturating_sub(ship.armour), hull: full.hull - ship.hull }
    }

    /// SKB-96.
    fn repair(&mut self, host: AnyHost, unit: usize) -> Flow {
        let (design, centres) = (self.design(unit), self.design(unit).count(Part::LogisticsCentre));
        let rate = design.repair + centres * u32::from(self.works(unit, Part::LogisticsCentre));
        let charges = rate.min(3 * (design.repair + centres) - self[unit].charges_spent);
        if charges == 0 {
            return Ok(());
        }
        let needs = |other: usize| {
            let Layers { shield, armour, hull } = self.missing(other);
            [hull, armour + shield, self[other].emp + self[other].burn]
        };
        let patients = || self.adjacent(unit, self[unit].side).filter(|&other| needs(other) != [0; 3]);
        let Some(target) = self.ask(unit, Question::Repair).unit(
            host,
            patients().min_by_key(|&other| Reverse(needs(other))),
            patients,
        )?
        else {
            return Ok(());
        };
        let most = charges.min(needs(target).iter().sum());
        let points = self.ask(unit, Question::RepairCharges).count(host, most, 1..=most)?;
        self[unit].charges_spent += points;
        for _ in 0..points {
            match self.missing(target) {
                Layers { hull: 1.., .. } => self[target].hull += 1,
                Layers { armour: 1.., .. } => self[target].armour += 1,
                Layers { shield: 1.., .. } => self.restore_shield(target),
                _ if self[target].emp > 0 => self.remove_emp(target),
                _ => self[target].burn -= 1,
            }
        }
        host.note(Event::Repaired { unit, target, points });
        Ok(())
    }

    /// An absorption shield's point comes back last (SKB-109).
    pub(super) fn restore_shield(&mut self, unit: usize) {
        if self[unit].shield < self.full(unit).shield {
            self[unit].shield += 1;
        } else if self.missing(unit).shield > 0 {
            self[unit].absorption += 1;
        }
    }

    pub(super) fn remove_emp(&mut self, unit: usize) {
        let ship = &mut self[unit];
        ship.emp = ship.emp.saturating_sub(1);
        ship.disabled &= ship.emp > 0;
    }
}
