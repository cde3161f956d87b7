//! Whom a ground unit may attack (SKB-25 to SKB-27, SKB-33, SKB-35), and whom the doctrine picks (SKB-42 to SKB-45).

use super::Battle;
use super::army::{Army, Unit};
use super::design::{BUILDINGS, FLIERS, FRONT_ROW, INFANTRY_CLASS, Kind, Kinds};
use crate::battle::Side;

/// The enemies that one shooter may attack.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    kinds: Kinds,
    aloft: bool,
}

impl Reach {
    pub fn covers(self, target: &Unit) -> bool {
        target.is_living() && target.kind.is(self.kinds) && (self.aloft || !target.aloft)
    }

    /// The legal target of this kind with the lowest hull, then the lowest number.
    #[inline]
    pub fn weakest(self, army: &Army, kind: Kind, except: Option<usize>) -> Option<usize> {
        let mut best: Option<(usize, u8)> = None;
        for (place, unit) in army.of(kind).filter(|&(place, unit)| self.covers(unit) && Some(place) != except) {
            if unit.hull == 1 {
                return Some(place);
            }
            if best.is_none_or(|(_, hull)| unit.hull < hull) {
                best = Some((place, unit.hull));
            }
        }
        best.map(|(place, _)| place)
    }
}

impl Battle<'_> {
    #[inline]
    pub(super) fn reach(&self, shooter: &Unit) -> Reach {
        let (design, mut kinds) = (self.design(shooter), self.armies[shooter.side.enemy()].kinds());
        if kinds & FRONT_ROW != 0 && !shooter.kind.is(FLIERS | Kind::Artillery.bit()) {
            kinds &= !Kind::Artillery.bit();
        }
        if design.against_infantry.is_none() {
            kinds &= !INFANTRY_CLASS;
        }
        if design.against_vehicles.is_none() {
            kinds &= INFANTRY_CLASS;
        }
        if shooter.kind == Kind::AntiOrbitalGun {
            kinds &= FLIERS;
        }
        let stuck = Kind::Tank.bit() | Kind::HeavyInfantry.bit();
        if self.setup.mission.river && shooter.side == Side::Attacker && shooter.kind.is(stuck) {
            kinds &= FRONT_ROW;
        }
        Reach { kinds, aloft: shooter.kind.is(FLIERS | BUILDINGS) }
    }

    #[inline]
    pub(super) fn doctrine_target(&self, shooter: &Unit, reach: Reach) -> Option<usize> {
        let enemy = &self.armies[shooter.side.enemy()];
        let list = match shooter.kind {
            Kind::Militia | Kind::Infantry | Kind::WarDrones | Kind::Fortress => &Kind::SOFT_FIRST,
            _ => &Kind::HARD_FIRST,
        };
        let mut kinds = list.iter().copied().filter(|kind| kind.is(reach.kinds));
        if shooter.kind == Kind::Artillery {
            let mut best = (0, Kind::default());
            for kind in kinds.clone().filter(|kind| !kind.is(BUILDINGS)) {
                let legal = enemy.of(kind).filter(|(_, unit)| reach.covers(unit));
                let score = legal.take(3).map(|(_, unit)| u32::from(unit.hull)).sum::<u32>().min(3);
                if score > best.0 {
                    best = (score, kind);
                }
            }
            if best.0 > 0 {
                return reach.weakest(enemy, best.1, None);
            }
        }
        kinds.find_map(|kind| reach.weakest(enemy, kind, None))
    }
}
