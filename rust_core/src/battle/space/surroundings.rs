//! Who is where, and what works. Quick mode answers these questions without a map (SKB-142 to SKB-144).

use super::Battle;
use super::design::Part;
use super::hex::{Arc, Hex, Hexes, set_of};
use super::ship::Place;
use crate::battle::Side;
use crate::battle::damage::Layers;

/// The reach of jammers, squadron centres and minesweepers.
pub(super) const AURA: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Pose {
    pub hex: Hex,
    pub facing: u8,
}

impl Battle<'_> {
    pub(super) fn has_map(&self) -> bool {
        !self.mission().quick && !self.mission().bombardment
    }

    pub(super) fn pose(&self, unit: usize) -> Pose {
        Pose { hex: self[unit].hex, facing: self[unit].facing }
    }

    pub(super) fn afloat(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        self.all().filter(move |&unit| self[unit].side == side && self[unit].is_afloat())
    }

    pub(super) fn in_battle(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        self.all().filter(move |&unit| self[unit].side == side && self[unit].is_in_battle())
    }

    pub(super) fn enemies(&self, unit: usize) -> impl Iterator<Item = usize> + Clone {
        self.afloat(self[unit].side.enemy())
    }

    pub(super) fn is_ship(&self, unit: usize) -> bool {
        self.design(unit).is_ship()
    }

    pub(super) fn ships(&self, side: Side) -> Vec<usize> {
        self.in_battle(side).filter(|&unit| self.is_ship(unit)).collect()
    }

    /// From where `unit` would be on `hex`.
    pub(super) fn distance_from(&self, unit: usize, hex: Hex, other: usize) -> u32 {
        if self.has_map() {
            return hex.distance(self[other].hex);
        }
        let design = self.design(unit);
        if self[unit].side == self[other].side || self.state.round > 1 || self.mission().bombardment {
            1
        } else {
            3 - u32::from(design.is_scout() || design.speed >= 3)
        }
    }

    pub(super) fn distance(&self, unit: usize, other: usize) -> u32 {
        self.distance_from(unit, self[unit].hex, other)
    }

    /// Without a map, and for a faceless unit, there are none.
    pub(super) fn arc(&self, unit: usize, pose: Pose, hex: Hex) -> Option<Arc> {
        (self.has_map() && !self.design(unit).is_faceless()).then(|| pose.hex.arc(pose.facing, hex))
    }

    pub(super) fn adjacent(&self, unit: usize, side: Side) -> impl Iterator<Item = usize> + Clone {
        self.afloat(side).filter(move |&other| other != unit && self.is_ship(other) && self.distance(unit, other) <= 1)
    }

    /// The ships that an effect on everything next to `unit` reaches, the attacker's first.
    pub(super) fn around(&self, unit: usize) -> Vec<usize> {
        if self.has_map() {
            return Side::BOTH.into_iter().flat_map(|side| self.adjacent(unit, side)).collect();
        }
        let first = self.adjacent(unit, self[unit].side.enemy()).next();
        first.into_iter().flat_map(|target| [Some(target), self.next_after(target)]).flatten().collect()
    }

    /// The next living ship of the same side in unit order, wrapping round.
    pub(super) fn next_after(&self, unit: usize) -> Option<usize> {
        let ships = self.afloat(self[unit].side).filter(|&other| other != unit && self.is_ship(other));
        ships.min_by_key(|&other| (other < unit, other))
    }

    /// A destroyed ship holds its hex until the step ends.
    pub(super) fn hexes_of(&self, wanted: impl Fn(usize) -> bool) -> Hexes {
        set_of(self.all().filter(|&unit| self[unit].place == Place::Map && wanted(unit)).map(|unit| self[unit].hex))
    }

    pub(super) fn taken(&self) -> Hexes {
        self.mission().terrain.solid | self.hexes_of(|_| true)
    }

    pub(super) fn is_jammed(&self, unit: usize, hex: Hex) -> bool {
        self.beacons.iter().any(|&other| {
            let ship = &self[other];
            ship.jamming
                && ship.is_afloat()
                && !ship.disabled
                && (other == unit || self.distance_from(unit, hex, other) <= AURA)
        })
    }

    /// EMP and jammers stop active equipment (SKB-79, SKB-120).
    pub(super) fn works_on(&self, unit: usize, hex: Hex, part: Part) -> bool {
        self.design(unit).has(part)
            && !(part.is_active() && (self[unit].disabled || (part != Part::Jammer && self.is_jammed(unit, hex))))
    }

    pub(super) fn works(&self, unit: usize, part: Part) -> bool {
        self.works_on(unit, self[unit].hex, part)
    }

    pub(super) fn is_cloaked(&self, unit: usize) -> bool {
        self[unit].cloaked && !self[unit].disabled && !self.is_jammed(unit, self[unit].hex)
    }

    pub(super) fn is_veiled(&self, unit: usize) -> bool {
        self[unit].hologram && self.works(unit, Part::HologramField)
    }

    pub(super) fn can_stabilise(&self, unit: usize) -> bool {
        self.design(unit).stabilisers || self.works(unit, Part::Stabilisers)
    }

    pub(super) fn is_stabilised(&self, unit: usize) -> bool {
        self[unit].stabilised && self.can_stabilise(unit)
    }

    pub(super) fn boarding(&self, unit: usize) -> u32 {
        let design = self.design(unit);
        let hatred = design.has(Part::Agent) && self.cards(self[unit].side).hatred;
        design.boarding.max(2 * u32::from(design.has(Part::BoardingParty))).max(3 * u32::from(hatred))
    }

    pub(super) fn is_armed(&self, unit: usize) -> bool {
        !self.design(unit).weapons.is_empty() || self.boarding(unit) > 0
    }

    /// The points of the unit when whole, without an absorption shield's.
    pub(super) fn full(&self, unit: usize) -> Layers {
        let (design, members) = (self.design(unit), self[unit].members());
        Layers {
            shield: (design.shield - design.absorption()) * members,
            armour: design.armour * members,
            hull: design.hull * members + u32::from(self.recruit(unit).flagship),
        }
    }
}
