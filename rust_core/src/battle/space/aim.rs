//! Whether a weapon can attack a target, with how many dice, and what they need (SKB-68, SKB-69).

use std::cmp::Reverse;

use super::Battle;
use super::design::{Class, Part};
use super::hex::{Arc, Hex, set_of};
use super::surroundings::{AURA, Pose};
use super::weapon::{Line, Type, Weapon};
use crate::battle::damage::Damage;
use crate::battle::needed;

/// A weapon of a unit, as if fired from `pose`.
#[derive(Clone, Copy)]
pub(super) struct Gun<'a> {
    pub unit: usize,
    pub index: usize,
    pub weapon: &'a Weapon,
    pub pose: Pose,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Aim {
    /// Of one member of a stack.
    pub dice: u32,
    /// Before it is clamped, so that a Line can add to it.
    pub number: i32,
    pub damage: Damage,
}

impl Aim {
    pub fn need(self) -> u8 {
        needed(self.number, 0)
    }
}

impl<'a> Battle<'a> {
    pub(super) fn guns(&self, unit: usize, pose: Pose) -> impl Iterator<Item = Gun<'a>> + Clone + use<'a> {
        self.design(unit).weapons.iter().enumerate().map(move |(index, weapon)| Gun { unit, index, weapon, pose })
    }

    pub(super) fn gun(&self, unit: usize, index: usize) -> Gun<'a> {
        Gun { unit, index, weapon: &self.design(unit).weapons[index], pose: self.pose(unit) }
    }

    /// The attack on a legal target. For a Line weapon, that is the first enemy on its line.
    pub(super) fn aim(&self, gun: Gun, target: usize) -> Option<Aim> {
        let distance = self.distance_from(gun.unit, gun.pose.hex, target);
        // Most targets that the doctrine considers fail here, so this comes first.
        if distance > gun.weapon.range + 2 || distance > self.range(gun, Some(target)) {
            return None;
        }
        if self.has_map() && !self.bears_on(gun, target, distance) {
            return None;
        }
        self.chances(gun, target)
    }

    pub(super) fn range(&self, gun: Gun, target: Option<usize>) -> u32 {
        let modulated =
            gun.weapon.r#type == Type::Energy && self.works_on(gun.unit, gun.pose.hex, Part::FrequencyModulator);
        gun.weapon.range + u32::from(modulated) + u32::from(target.is_some_and(|target| self.is_steady(gun, target)))
    }

    fn is_steady(&self, gun: Gun, target: usize) -> bool {
        self.is_stabilised(gun.unit)
            && gun.weapon.is_gun()
            && self[gun.unit].action.steady_on.is_none_or(|first| first == target)
    }

    fn bears_on(&self, gun: Gun, target: usize, distance: u32) -> bool {
        let hex = self[target].hex;
        match self.arc(gun.unit, gun.pose, hex) {
            _ if gun.weapon.resonates => return true,
            Some(Arc::Stern) => return false,
            Some(Arc::Front) if gun.weapon.broadside => return false,
            _ => {}
        }
        if gun.weapon.line.is_some() {
            return self.beam(gun, hex).into_iter().find(|&unit| self[unit].side != self[gun.unit].side)
                == Some(target);
        }
        if distance <= 1 {
            return gun.weapon.point_defence || !self.is_under_hull(target, gun.unit);
        }
        let class = self.design(gun.unit).class.max(self.design(target).class);
        let larger = self.all().filter(|&unit| self[unit].is_afloat() && self.design(unit).class > class);
        !gun.pose.hex.is_obstructed(hex, self.mission().terrain.solid | set_of(larger.map(|unit| self[unit].hex)))
    }

    /// Whether `small`, once adjacent, counts as being in the stern of `large` (SKB-89).
    fn is_under_hull(&self, small: usize, large: usize) -> bool {
        self.design(small).small && self.design(large).class >= Class::Gs && !self.design(large).is_faceless()
    }

    /// The units that a Line fired towards `hex` attacks, nearest first (SKB-83).
    pub(super) fn beam(&self, gun: Gun, hex: Hex) -> Vec<usize> {
        let faceless = self.design(gun.unit).is_faceless();
        let Some(direction) = gun.pose.hex.direction_to(hex).filter(|&way| faceless || way == gun.pose.facing) else {
            return Vec::new();
        };
        let (mut struck, mut hex) = (Vec::new(), gun.pose.hex.ahead(direction));
        while hex.is_on_map() && !hex.is_in(self.mission().terrain.solid) {
            let (distance, nearest) = (gun.pose.hex.distance(hex), struck.is_empty());
            struck.extend(self.all().filter(|&unit| {
                self[unit].hex == hex
                    && unit != gun.unit
                    && distance <= self.range(gun, nearest.then_some(unit))
                    && (distance > 1 || !self.is_under_hull(unit, gun.unit))
                    && self.chances(gun, unit).is_some()
            }));
            hex = hex.ahead(direction);
        }
        struck
    }

    /// Cloaks, diplomats and Untouchable keep a unit from being attacked or boarded.
    pub(super) fn may_attack(&self, unit: usize, target: usize, colossal: bool) -> bool {
        let lawless = || self.setup.sides[self[unit].side].lawless || self.design(unit).privateer;
        self[target].is_afloat()
            && !self.is_cloaked(target)
            && (colossal || !self[target].round.untouchable)
            && (!self.design(target).has(Part::Diplomat) || lawless())
    }

    /// The weapon's lines that apply to the target, each with its printed number.
    pub(super) fn lines(&self, weapon: &'a Weapon, target: usize) -> impl Iterator<Item = (&'a Line, i32)> + use<'a> {
        let design = self.design(target);
        let lines =
            [(&weapon.base, true), (&weapon.against_close, design.close), (&weapon.against_swarm, design.swarm)];
        let open = design.is_ship() && weapon.spares.is_none_or(|class| design.class > class);
        let lines = lines.into_iter().filter_map(move |(line, applies)| line.as_ref().filter(|_| open && applies));
        lines.filter_map(|line| Some((line, line.need_against(design.class)?)))
    }

    /// The attack if range, sight and arc were no matter.
    pub(super) fn chances(&self, gun: Gun, target: usize) -> Option<Aim> {
        if !self.is_ship(target) {
            return self.aim_at_planet(gun, target);
        }
        if !self.may_attack(gun.unit, target, gun.weapon.colossal) {
            return None;
        }
        let bonus = self.bonus(gun, target) + self.bonus_from_map(gun, target)?;
        let aims = self.lines(gun.weapon, target).map(|(line, need)| Aim {
            dice: line.dice,
            number: need - bonus,
            damage: line.damage,
        });
        // On a full tie the later line is the more special, and may deal more.
        aims.enumerate().min_by_key(|&(place, aim)| (aim.need(), Reverse((aim.dice, place)))).map(|(_, aim)| aim)
    }

    fn bonus(&self, gun: Gun, target: usize) -> i32 {
        let (unit, ship) = (gun.unit, &self[gun.unit]);
        let led = |&centre: &usize| {
            self[centre].side == ship.side
                && self[centre].is_afloat()
                && self.works(centre, Part::SquadronCentre)
                && self.distance_from(unit, gun.pose.hex, centre) <= AURA
        };
        let helps = [
            self[target].round.marked && self[target].side != ship.side,
            self.is_steady(gun, target),
            self.design(unit).squadron && self.beacons.iter().any(led),
        ];
        let hinders =
            [self.design(target).swarm && gun.weapon.against_swarm.is_none(), self.is_veiled(target), ship.disabled];
        let ambush = 2 * i32::from(ship.action.ambush || self.is_cloaked(unit));
        count(helps) - count(hinders) + ambush + self.cards(ship.side).aim_bonus(self.state.round)
    }

    /// Nothing if a nebula stops a Light weapon (SKB-91).
    fn bonus_from_map(&self, gun: Gun, target: usize) -> Option<i32> {
        if !self.has_map() {
            return Some(0);
        }
        let (terrain, from, hex) = (&self.mission().terrain, gun.pose.hex, self[target].hex);
        let dimmed_by = |things| gun.weapon.light && (hex.is_in(things) || from.is_obstructed(hex, things));
        let cover = [hex.is_in(terrain.asteroids), hex.is_in(terrain.nebula), dimmed_by(terrain.asteroids)];
        (!dimmed_by(terrain.nebula)).then(|| i32::from(self.is_astern(gun, target)) - count(cover))
    }

    pub(super) fn is_astern(&self, gun: Gun, target: usize) -> bool {
        self.arc(target, self.pose(target), gun.pose.hex) == Some(Arc::Stern)
            || (self.has_map() && self.is_under_hull(gun.unit, target) && gun.pose.hex.distance(self[target].hex) == 1)
    }
}

fn count<const N: usize>(conditions: [bool; N]) -> i32 {
    conditions.into_iter().map(i32::from).sum()
}
