//! One side's units in unit order, indexed by kind.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use bytemuck::{NoUninit, cast_slice};
use serde::{Deserialize, Serialize};

use super::design::{Design, KINDS, Kind, Kinds};
use crate::battle::Side;
use crate::battle::setup::Recruit;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, NoUninit, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub(crate) struct Unit {
    pub number: u16,
    pub support: u16,
    pub side: Side,
    pub design: u8,
    pub kind: Kind,
    pub initiative: u8,
    pub shield: u8,
    pub armour: u8,
    pub hull: u8,
    /// Attacks that it has committed to in this step.
    pub shots: u8,
    pub aloft: bool,
    pub retreating: bool,
    pub left: bool,
    pub crystal_plague: bool,
}

impl Unit {
    pub fn new(number: usize, recruit: &Recruit, designs: &[Design]) -> Self {
        let (design, lost) = (&designs[recruit.design], recruit.damage);
        let less = |full: u8, lost: u32| u32::from(full).saturating_sub(lost) as u8;
        Self {
            number: number as u16,
            side: recruit.side,
            design: recruit.design as u8,
            kind: design.kind,
            initiative: design.initiative,
            shield: less(design.shield, lost.shield),
            armour: less(design.armour, lost.armour).saturating_add(recruit.crystal_plague.into()),
            hull: less(design.hull, lost.hull),
            crystal_plague: recruit.crystal_plague,
            ..Self::default()
        }
    }

    pub fn is_living(&self) -> bool {
        self.hull > 0 && !self.left
    }

    pub fn id(&self) -> usize {
        self.number.into()
    }
}

#[derive(Debug, Clone, Default, Eq)]
pub(crate) struct Army {
    pub(super) units: Vec<Unit>,
    index: Index,
}

/// Follows from the units; kept so that picking a target needs no search through them all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Index {
    /// For each kind, the span from its first living unit to its last unit.
    spans: [(u16, u16); KINDS],
    kinds: Kinds,
    initiatives: u32,
    /// No unit before this one has a shot left.
    next_shooter: u16,
}

impl Army {
    pub(super) fn new(mut units: Vec<Unit>) -> Self {
        units.sort_by_key(|unit| (unit.kind, unit.number));
        let mut index = Index::default();
        for (place, unit) in (0..).zip(&units).filter(|(_, unit)| unit.is_living()) {
            let span = &mut index.spans[unit.kind as usize];
            *span = (if unit.kind.is(index.kinds) { span.0 } else { place }, place + 1);
            index.kinds |= unit.kind.bit();
            index.initiatives |= 1 << unit.initiative;
        }
        Self { units, index }
    }

    pub fn reset(&mut self, other: &Self) {
        self.units.clone_from(&other.units);
        self.index = other.index;
    }

    pub fn len(&self) -> usize {
        self.units.len()
    }

    pub fn shots(&self) -> u32 {
        self.units.iter().map(|unit| u32::from(unit.shots)).sum()
    }

    /// The kinds that have a living unit.
    pub(super) fn kinds(&self) -> Kinds {
        self.index.kinds
    }

    /// A bit for each initiative at which a unit may act.
    pub(super) fn initiatives(&self) -> u32 {
        self.index.initiatives
    }

    fn span(&self, kind: Kind) -> Range<usize> {
        let (first, end) = self.index.spans[kind as usize];
        first.into()..end.into()
    }

    /// The living units of one kind with their places, by number.
    pub(super) fn of(&self, kind: Kind) -> impl Iterator<Item = (usize, &Unit)> {
        self.span(kind).zip(&self.units[self.span(kind)]).filter(|(_, unit)| unit.is_living())
    }

    pub(super) fn living(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_living())
    }

    pub(super) fn place_of(&self, number: usize) -> usize {
        self.units.iter().position(|unit| unit.id() == number).expect("orders name units of this army")
    }

    /// To be called when the unit at `place` has been destroyed or has left.
    pub(super) fn strike_off(&mut self, place: usize) {
        let kind = self.units[place].kind;
        let first = self.of(kind).next().map(|(first, _)| first as u16);
        let span = &mut self.index.spans[kind as usize];
        span.0 = first.unwrap_or(span.1);
        if first.is_none() {
            self.index.kinds &= !kind.bit();
        }
    }

    pub(super) fn commit(&mut self, place: usize) {
        self.units[place].shots += 1;
        self.index.next_shooter = 0;
    }

    pub(super) fn next_shooter(&mut self) -> Option<usize> {
        let from = usize::from(self.index.next_shooter);
        let found = self.units[from..].iter().position(|unit| unit.shots > 0).map(|ahead| from + ahead);
        self.index.next_shooter = found.unwrap_or(self.units.len()) as u16;
        found
    }
}

// Exact odds compare and hash armies millions of times, which is far quicker on their bytes.
impl PartialEq for Army {
    fn eq(&self, other: &Self) -> bool {
        cast_slice::<_, u8>(&self.units) == cast_slice::<_, u8>(&other.units)
    }
}

impl Hash for Army {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(cast_slice(&self.units));
    }
}
