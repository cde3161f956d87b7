//! What hits do to a ship (SKB-10, SKB-11).

use super::aim::Gun;
use super::design::Part;
use super::ship::{Place, Victim};
use super::weapon::Type;
use super::{AnyHost, Battle};
use crate::battle::damage::{Damage, Layers};
use crate::battle::host::Flow;
use crate::battle::side::first_striker;
use crate::battle::{Event, Question};

impl Battle<'_> {
    pub(super) fn land_hits(&mut self, host: AnyHost, gun: Gun, target: usize, hits: u32, damage: Damage) -> Flow {
        for _ in 0..hits {
            if !self[target].is_afloat() {
                break;
            }
            if gun.weapon.marking {
                if !std::mem::replace(&mut self[target].round.marked, true) {
                    host.note(Event::Marker { unit: target, marker: "marked" });
                }
            } else if !gun.weapon.infects {
                self.hit(host, gun, target, damage)?;
            } else if self[target].shield + self[target].absorption == 0 {
                self[target].infection += 1;
                host.note(Event::Marker { unit: target, marker: "infection" });
            }
        }
        Ok(())
    }

    fn hit(&mut self, host: AnyHost, gun: Gun, target: usize, printed: Damage) -> Flow {
        let (weapon, class) = (gun.weapon, self.design(target).class);
        let analysed = weapon.r#type == Type::Projectile && std::mem::take(&mut self[target].round.analysed);
        let deadly = weapon.deadly.contains(&class) || self.design(gun.unit).deadly.contains(&class);
        let damage = printed.plus(analysed.into()).times(1 + u32::from(deadly));
        if damage.total() == 0 {
            return Ok(());
        }
        let damage = if weapon.colossal { damage } else { self.soften(host, target, damage) };
        let ship = &self[target];
        let mut taken = damage.against(
            ship.shield,
            ship.armour,
            1 + 2 * u32::from(weapon.shield_x3),
            1 + u32::from(weapon.hull_x2),
        );
        if self.mission().weak_stern
            && ship.side == crate::battle::Side::Defender
            && ship.armour == 0
            && self.is_astern(gun, target)
        {
            taken.hull = ship.hull;
        }
        self.offer_sanktis(host, target, taken.hull)?;
        let lost = self.lose(host, target, taken).total();
        self[gun.unit].action.victims.push(Victim { unit: target, emp: weapon.emp, projectile: damage.projectile > 0 });
        self[target].burn += lost * u32::from(self.design(gun.unit).burn);
        Ok(())
    }

    /// What an absorption shield and heavy armour leave of a weapon's or a mine's hit (SKB-107, SKB-109).
    pub(super) fn soften(&mut self, host: AnyHost, unit: usize, mut damage: Damage) -> Damage {
        if self[unit].absorption > 0 {
            self[unit].absorption -= 1;
            host.note(Event::Marker { unit, marker: "absorbed" });
            return Damage::default();
        }
        if self.design(unit).has(Part::HeavyArmour) {
            damage.projectile = damage.projectile.min(1);
        }
        damage
    }

    pub(super) fn offer_sanktis(&mut self, host: AnyHost, unit: usize, hull: u32) -> Flow {
        let side = self[unit].side;
        let held = self.cards(side).sanktis && !self.state.played[side].sanktis;
        if held && hull >= self[unit].hull && self.ask(unit, Question::Sanktis).whether(host, true)? {
            (self.state.played[side].sanktis, self.state.spared) = (true, Some(unit));
            host.note(Event::Card { side, card: "sanktis", unit: Some(unit) });
        }
        Ok(())
    }

    /// Damage from a marker, a card or the terrain.
    pub(super) fn suffer(&mut self, host: AnyHost, unit: usize, damage: Damage) {
        self.lose(host, unit, damage.against(self[unit].shield, self[unit].armour, 1, 1));
    }

    /// Returns the points that the unit really lost.
    pub(super) fn lose(&mut self, host: AnyHost, unit: usize, mut taken: Layers) -> Layers {
        if !self[unit].is_in_battle() {
            return Layers::default();
        }
        taken.hull = taken.hull.min(self[unit].hull - u32::from(self.state.spared == Some(unit)));
        let ship = &mut self[unit];
        ship.shield -= taken.shield;
        ship.armour -= taken.armour;
        ship.hull -= taken.hull;
        ship.armour_broken |= ship.armour == 0;
        if taken.total() > 0 {
            host.note(Event::Damaged { unit, shield: taken.shield, armour: taken.armour, hull: taken.hull });
        }
        self.thin_stack(host, unit);
        if taken.armour > 0 && self.cards(self[unit].side).rust_steel {
            self.spread_rust(host, unit);
        }
        if self[unit].hull == 0 {
            self.destroy(host, unit);
        } else {
            self.check_capture(host, unit);
        }
        taken
    }

    fn spread_rust(&mut self, host: AnyHost, source: usize) {
        for unit in self.around(source) {
            if self[unit].side != self[source].side && self[unit].armour > 0 {
                self[unit].armour -= 1;
                self[unit].armour_broken |= self[unit].armour == 0;
                host.note(Event::Card { side: self[source].side, card: "rust_steel", unit: Some(unit) });
            }
        }
    }

    pub(super) fn destroy(&mut self, host: AnyHost, unit: usize) {
        self[unit].hull = 0;
        self.thin_stack(host, unit);
        host.note(Event::Destroyed { unit });
        self.destroy_passengers(host, unit);
        if self[unit].place != Place::Map || self.state.step.is_none() {
            self[unit].place = Place::Destroyed;
        }
    }

    pub(super) fn destroy_passengers(&mut self, host: AnyHost, carrier: usize) {
        for unit in self.aboard(carrier).collect::<Vec<_>>() {
            self.destroy(host, unit);
        }
    }

    /// Whether the enemy's Kosmoral takes the turn from what it destroys (SKB-130).
    pub(super) fn is_outpaced(&self, unit: usize) -> bool {
        first_striker(&self.setup.sides) == Some(self[unit].side.enemy())
    }

    /// EMP markers and analyser marks go on when the attack action ends (SKB-80, SKB-118).
    pub(super) fn end_action(&mut self, host: AnyHost, unit: usize) {
        let mut victims = std::mem::take(&mut self[unit].action).victims;
        victims.sort_by_key(|victim| victim.unit);
        for hits in victims.chunk_by(|a, b| a.unit == b.unit) {
            let target = hits[0].unit;
            if !self[target].is_afloat() {
                continue;
            }
            let analysed = self[target].side != self[unit].side && hits.iter().any(|hit| hit.projectile);
            if analysed && self.works(unit, Part::WeakPointAnalyser) {
                self[target].round.analysed = true;
                host.note(Event::Marker { unit: target, marker: "analysed" });
            }
            let markers = self.design(unit).emp + hits.iter().map(|hit| hit.emp).max().unwrap_or(0);
            if markers > 0 {
                self.place_emp(host, target, markers * self.strength(unit));
            }
        }
    }

    fn place_emp(&mut self, host: AnyHost, unit: usize, markers: u32) {
        self[unit].emp += markers;
        host.note(Event::Marker { unit, marker: "emp" });
        if self[unit].emp >= self[unit].hull && !std::mem::replace(&mut self[unit].disabled, true) {
            host.note(Event::Marker { unit, marker: "disabled" });
            if !std::mem::replace(&mut self[unit].emp_struck, true) {
                let pieces = self.design(unit).parts.list.iter().filter(|part| part.counts_for_emp()).count();
                self.suffer(host, unit, Damage::hull(pieces as u32));
            }
        }
    }
}
