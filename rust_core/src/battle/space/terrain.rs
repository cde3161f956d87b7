//! What lies on the map (SKB-54 to SKB-57).

use serde::Deserialize;

use super::hex::{CELLS, Hex, Hexes, set_of};

/// The length of a path that does not exist (SKB-148).
pub(super) const NO_PATH: u8 = 99;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Layout {
    asteroids: Vec<Hex>,
    nebula: Vec<Hex>,
    wrecks: Vec<Hex>,
    black_hole: Vec<Hex>,
    planet: Vec<Hex>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "Layout")]
pub(super) struct Terrain {
    pub asteroids: Hexes,
    pub nebula: Hexes,
    /// Impassable, and blocks sight.
    pub solid: Hexes,
    /// Next to a black hole.
    pub brink: Hexes,
    pub planet: Option<Hex>,
}

impl From<Layout> for Terrain {
    fn from(layout: Layout) -> Self {
        Self {
            asteroids: set_of(layout.asteroids),
            nebula: set_of(layout.nebula),
            brink: set_of(layout.black_hole.iter().flat_map(|hex| hex.neighbours())),
            planet: layout.planet.first().copied().filter(|hex| hex.is_on_map()),
            solid: set_of([layout.wrecks, layout.black_hole, layout.planet].concat()),
        }
    }
}

/// The steps from each hex to the nearest goal, over hexes that are not shunned (SKB-148).
pub(super) struct Paths([u8; CELLS]);

impl Paths {
    pub fn to(goals: impl IntoIterator<Item = Hex>, shunned: Hexes) -> Self {
        let (mut steps, mut queue) = ([NO_PATH; CELLS], Vec::with_capacity(CELLS));
        queue.extend(goals);
        queue.iter().for_each(|goal| steps[goal.cell()] = 0);
        let mut done = 0;
        while let Some(&hex) = queue.get(done) {
            done += 1;
            for next in hex.neighbours() {
                if steps[next.cell()] == NO_PATH && !next.is_in(shunned) {
                    steps[next.cell()] = steps[hex.cell()] + 1;
                    queue.push(next);
                }
            }
        }
        Self(steps)
    }

    pub fn from(&self, hex: Hex) -> u8 {
        if hex.is_on_map() { self.0[hex.cell()] } else { NO_PATH }
    }
}
