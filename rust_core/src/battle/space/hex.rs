//! The map's geometry (SKB-48, SKB-51, SKB-53).

use std::ops::{Add, Sub};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::battle::Side;

const RADIUS: i32 = 5;
const WIDTH: i32 = 2 * RADIUS + 1;
pub(super) const CELLS: usize = (WIDTH * WIDTH) as usize;
pub(super) const DIRECTIONS: [Hex; 6] = [Hex(1, 0), Hex(1, -1), Hex(0, -1), Hex(-1, 0), Hex(-1, 1), Hex(0, 1)];

/// Axial coordinates q and r.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hex(pub i32, pub i32);

/// A set of hexes of the map, one bit each.
pub(super) type Hexes = u128;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Arc {
    Front,
    Left,
    Right,
    Stern,
}

impl Add for Hex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Hex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Hex {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (-RADIUS..=RADIUS).flat_map(|q| (-RADIUS..=RADIUS).map(move |r| Self(q, r))).filter(|hex| hex.is_on_map())
    }

    pub(super) fn is_on_map(self) -> bool {
        self.distance(Self(0, 0)) <= RADIUS as u32
    }

    pub(super) fn distance(self, other: Self) -> u32 {
        let Self(q, r) = self - other;
        q.abs().max(r.abs()).max((q + r).abs()) as u32
    }

    pub(super) fn x(self) -> i32 {
        2 * self.0 + self.1
    }

    pub(super) fn cell(self) -> usize {
        ((self.0 + RADIUS) * WIDTH + self.1 + RADIUS) as usize
    }

    pub(super) fn bit(self) -> Hexes {
        if self.is_on_map() { 1 << self.cell() } else { 0 }
    }

    pub(super) fn is_in(self, hexes: Hexes) -> bool {
        self.bit() & hexes != 0
    }

    pub(super) fn ahead(self, facing: u8) -> Self {
        self + DIRECTIONS[usize::from(facing)]
    }

    /// Those on the map, by direction.
    pub(super) fn neighbours(self) -> impl Iterator<Item = Self> {
        (0..6).map(move |direction| self.ahead(direction)).filter(|hex| hex.is_on_map())
    }

    pub(super) fn is_in_zone(self, side: Side) -> bool {
        self.x() * [-1, 1][side] >= 6
    }

    /// The offset of `other`, turned so that this facing points along x.
    pub(super) fn bearing(self, facing: u8, other: Self) -> Self {
        (0..facing).fold(other - self, |Self(q, r), _| Self(-r, q + r))
    }

    pub(super) fn arc(self, facing: u8, other: Self) -> Arc {
        let offset = self.bearing(facing, other);
        match (offset.x(), offset.1) {
            (x, r) if x > 3 * r.abs() => Arc::Front,
            (x, r) if -x > 3 * r.abs() => Arc::Stern,
            (_, r) if r < 0 => Arc::Left,
            _ => Arc::Right,
        }
    }

    /// The direction in which `other` lies straight ahead, if it does.
    pub(super) fn direction_to(self, other: Self) -> Option<u8> {
        let steps = self.distance(other) as i32;
        let is_it = |&Self(q, r): &Self| steps > 0 && Self(q * steps, r * steps) == other - self;
        DIRECTIONS.iter().position(is_it).map(|direction| direction as u8)
    }

    /// Whether `things` fill a point on the line of sight to `other`.
    pub(super) fn is_obstructed(self, other: Self, things: Hexes) -> bool {
        things != 0 && POINTS[self.cell() * CELLS + other.cell()].iter().any(|&point| point & !things == 0)
    }

    /// The doctrine's order of hexes, from the middle of the map outwards (SKB-145).
    pub(super) fn rank(self) -> (i32, i32, i32, i32) {
        (self.x().abs(), self.1.abs(), self.1, self.0)
    }
}

pub(super) fn set_of(hexes: impl IntoIterator<Item = Hex>) -> Hexes {
    hexes.into_iter().fold(0, |set, hex| set | hex.bit())
}

/// For each pair of hexes, the one or two hexes of each point between them.
static POINTS: LazyLock<Vec<Vec<Hexes>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); CELLS * CELLS];
    for (a, b) in Hex::all().flat_map(|a| Hex::all().map(move |b| (a, b))) {
        let n = a.distance(b) as i32;
        let point = |i| point_at(Hex(a.0 * n + (b - a).0 * i, a.1 * n + (b - a).1 * i), n);
        table[a.cell() * CELLS + b.cell()] = (1..n).filter_map(point).collect();
    }
    table
});

/// The hexes nearest to `scaled / n`; nothing if one is off the map, where nothing can obstruct.
fn point_at(scaled: Hex, n: i32) -> Option<Hexes> {
    let corner = Hex(scaled.0.div_euclid(n), scaled.1.div_euclid(n));
    let around = [Hex(0, 0), Hex(1, 0), Hex(0, 1), Hex(1, 1)].map(|offset| corner + offset);
    let gap = |hex: Hex| {
        let Hex(q, r) = Hex(hex.0 * n, hex.1 * n) - scaled;
        q * q + r * r + q * r
    };
    let least = around.map(gap).into_iter().min()?;
    let nearest = around.into_iter().filter(|&hex| gap(hex) == least);
    nearest.clone().all(Hex::is_on_map).then(|| set_of(nearest))
}

#[cfg(test)]
mod tests {
    use super::*;

    // SKB-48
    #[test]
    fn the_map_has_91_hexes_and_two_zones_of_15() {
        assert_eq!(set_of(Hex::all()).count_ones(), 91);
        assert_eq!(Side::BOTH.map(|side| Hex::all().filter(|hex| hex.is_in_zone(side)).count()), [15, 15]);
        assert!(Hex(-3, 0).is_in_zone(Side::Attacker) && !Hex(-3, 1).is_in_zone(Side::Attacker));
        assert_eq!(Hex(2, -4).distance(Hex(-2, 4)), 8);
    }

    // SKB-51
    #[test]
    fn of_six_neighbours_one_is_front_one_stern_and_two_on_each_side() {
        use Arc::*;
        for facing in 0..6 {
            let arcs = [0, 1, 2, 3, 4, 5].map(|turn| Hex(1, 1).arc(facing, Hex(1, 1).ahead((facing + turn) % 6)));
            assert_eq!(arcs, [Front, Left, Left, Stern, Right, Right]);
        }
        assert_eq!([Hex(2, -1), Hex(3, -1)].map(|hex| Hex(0, 0).arc(0, hex)), [Left, Front]);
    }

    // SKB-53
    #[test]
    fn a_point_between_two_hexes_is_obstructed_only_by_both() {
        let blocked = |to, things: &[Hex]| Hex(0, 0).is_obstructed(to, set_of(things.iter().copied()));
        assert!(blocked(Hex(2, 0), &[Hex(1, 0)]));
        assert!(!blocked(Hex(2, 0), &[Hex(0, 0), Hex(2, 0), Hex(1, -1)]));
        assert!(!blocked(Hex(2, -1), &[Hex(1, 0)]));
        assert!(blocked(Hex(2, -1), &[Hex(1, 0), Hex(1, -1)]));
    }
}
