//! Exact odds of a ground battle.
//!
//! Each position before an attack or a round is a node, and the rules are run once for each outcome of
//! its dice to find the edges. Probability then flows through this graph, round by round.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Odds;
use crate::battle::ground::{Army, Battle, Progress};
use crate::battle::host::{Flow, Host};
use crate::battle::setup::Theatre;
use crate::battle::{Ending, ROUND_CAP, Reason, Setup, Side};

/// Large armies have few positions for their size, so the units kept are limited too: this many for each position allowed.
const UNITS_PER_POSITION: usize = 8;

/// The exact odds, unless the battle is in space or has more than `limit` positions.
pub fn exact(setup: &Setup, limit: usize) -> Option<Odds> {
    let Theatre::Ground(forces) = &setup.0 else {
        return None;
    };
    let mut battle = Battle::new(forces);
    let graph = Graph::explore(&mut battle, limit)?;
    Some(graph.odds(&mut battle, setup.designs()))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    armies: [u32; 2],
    progress: Progress,
    ending: Option<(Option<Side>, Reason)>,
}

#[derive(Default)]
struct Graph {
    /// Far fewer than the nodes, each of which pairs two of them.
    armies: IndexSet<Army, FxBuildHasher>,
    units: usize,
    nodes: IndexSet<Node, FxBuildHasher>,
    /// The edges of node `n` are `edges[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    edges: Vec<(u32, f64)>,
}

impl Graph {
    fn explore(battle: &mut Battle, limit: usize) -> Option<Self> {
        let (mut graph, timeless) = (Self::default(), battle.is_timeless());
        graph.insert(battle, None);
        graph.starts.push(0);
        while let Some(&node) = graph.nodes.get_index(graph.starts.len() - 1) {
            if graph.nodes.len() > limit || graph.units > limit * UNITS_PER_POSITION {
                return None;
            }
            let mut branch = Branch::default();
            while node.ending.is_none() && branch.outcome < branch.outcomes {
                graph.load(node, battle);
                battle.advance(&mut branch).expect("the doctrine never waits");
                if timeless {
                    battle.progress.round = 1;
                }
                let next = graph.insert(battle, Some(node));
                graph.edges.push((next, branch.probability));
                branch.outcome += 1;
            }
            graph.starts.push(graph.edges.len() as u32);
        }
        Some(graph)
    }

    fn insert(&mut self, battle: &Battle, parent: Option<Node>) -> u32 {
        let armies = Side::BOTH.map(|side| {
            let army = &battle.armies[side];
            let unchanged = parent.map(|node| node.armies[side] as usize).filter(|&old| self.armies[old] == *army);
            unchanged.or_else(|| self.armies.get_index_of(army)).unwrap_or_else(|| {
                self.units += army.len();
                self.armies.insert_full(army.clone()).0
            }) as u32
        });
        let ending = battle.ending.map(|ending| (ending.winner, ending.reason));
        self.nodes.insert_full(Node { armies, progress: battle.progress, ending }).0 as u32
    }

    fn load(&self, node: Node, battle: &mut Battle) {
        for side in Side::BOTH {
            battle.armies[side].reset(&self.armies[node.armies[side] as usize]);
        }
        (battle.progress, battle.ending) = (node.progress, None);
    }

    fn odds(&self, battle: &mut Battle, designs: usize) -> Odds {
        let all = || (0..).zip(&self.nodes);
        let (between, mut within): (Vec<u32>, Vec<u32>) =
            (0..self.nodes.len() as u32).partition(|&node| self.nodes[node as usize].progress.step.is_none());
        // Within a round every edge leads to a lower step, or to fewer shots left.
        let shots: Vec<_> = self.armies.iter().map(Army::shots).collect();
        within.sort_by_cached_key(|&node| {
            let Node { armies, progress, .. } = self.nodes[node as usize];
            Reverse((progress.step, shots[armies[0] as usize] + shots[armies[1] as usize]))
        });
        let ends: Vec<(usize, _)> = all().filter_map(|(index, node)| Some((index, node.ending?))).collect();
        let (mut odds, mut mass) = (Odds::new(designs), vec![0.0; self.nodes.len()]);
        let mut tally = |node: usize, ending: Ending, weight: f64| {
            if weight > 0.0 {
                self.load(self.nodes[node], battle);
                odds.add(battle, ending, weight);
            }
        };
        mass[0] = 1.0;
        for round in 0..=ROUND_CAP {
            let starting: Vec<_> = between.iter().map(|&node| std::mem::take(&mut mass[node as usize])).collect();
            for (&node, weight) in between.iter().zip(starting) {
                self.spread(node, weight, &mut mass);
            }
            for &node in &within {
                self.spread(node, std::mem::take(&mut mass[node as usize]), &mut mass);
            }
            for &(node, (winner, reason)) in &ends {
                tally(node, Ending { winner, reason, round }, std::mem::take(&mut mass[node]));
            }
        }
        // Only a timeless battle, which does not count its rounds, has any left.
        for &node in &between {
            tally(node as usize, Ending::at_round_cap(), mass[node as usize]);
        }
        odds.effort = self.nodes.len() as u64;
        odds
    }

    fn spread(&self, node: u32, weight: f64, mass: &mut [f64]) {
        if weight > 0.0 {
            let node = node as usize;
            for &(next, probability) in &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize] {
                mass[next as usize] += weight * probability;
            }
        }
    }
}

/// Gives the rules one chosen outcome of the only roll that lies between two nodes.
struct Branch {
    outcome: u32,
    outcomes: u32,
    probability: f64,
}

impl Default for Branch {
    fn default() -> Self {
        Self { outcome: 0, outcomes: 1, probability: 1.0 }
    }
}

impl Host for Branch {
    fn roll(&mut self, _: Side, _: &mut [u8]) -> Flow {
        unreachable!("the ground rules only count hits")
    }

    fn draw(&mut self, _: Side, count: usize) -> Flow<usize> {
        (self.outcomes, self.probability) = (count as u32, 1.0 / count as f64);
        Ok(self.outcome as usize)
    }

    fn hits(&mut self, _: Side, dice: u32, need: u8) -> Flow<u32> {
        let (hits, chance) = (self.outcome, f64::from(7 - need) / 6.0);
        let ways: f64 = (0..hits).map(|hit| f64::from(dice - hit) / f64::from(hit + 1)).product();
        self.outcomes = dice + 1;
        self.probability = ways * chance.powi(hits as i32) * (1.0 - chance).powi((dice - hits) as i32);
        Ok(hits)
    }
}
