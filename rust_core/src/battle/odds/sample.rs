//! Odds from many seeded battles.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::Odds;
use crate::battle::host::{Flow, Host};
use crate::battle::setup::Theatre;
use crate::battle::{Fight, Setup, Side, ground, space};
use crate::{Chance, Stream};

/// Fights `samples` battles on `threads` threads. The result depends on the seed alone: each batch of
/// battles has a draw of its own, and the tallies are whole numbers, whose sum has no order.
pub fn sample(setup: &Setup, samples: u64, chance: &Chance, threads: NonZeroUsize) -> Odds {
    let size = if matches!(setup.0, Theatre::Ground(_)) { 1024 } else { 8 };
    let next = AtomicU64::new(0);
    let work = || {
        let mut tally = Odds::new(setup.designs());
        loop {
            let batch = next.fetch_add(1, Ordering::Relaxed);
            match samples.saturating_sub(batch * size).min(size) {
                0 => return tally,
                count => fight_batch(setup, count, &mut Dice::new(chance.stream("odds", batch)), &mut tally),
            }
        }
    };
    let mut odds = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.get()).map(|_| scope.spawn(work)).collect();
        let mut total = work();
        for helper in helpers {
            let mut part = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            total.figures().zip(part.figures()).for_each(|(sum, more)| *sum += *more);
        }
        total
    });
    odds.figures().for_each(|count| *count /= samples.max(1) as f64);
    odds.effort = samples;
    odds
}

fn fight_batch(setup: &Setup, count: u64, dice: &mut Dice, tally: &mut Odds) {
    match &setup.0 {
        Theatre::Ground(setup) => {
            let start = ground::Battle::new(setup);
            let mut battle = start.clone();
            for _ in 0..count {
                battle.reset(&start);
                fight(&mut battle, dice, tally);
            }
        }
        Theatre::Space(setup) => {
            for _ in 0..count {
                fight(&mut space::Battle::resume(setup, space::State::new(setup)), dice, tally);
            }
        }
    }
}

fn fight(battle: &mut impl Fight, dice: &mut Dice, tally: &mut Odds) {
    loop {
        battle.play_round(dice).expect("the doctrine never waits");
        if let Some(ending) = battle.ending() {
            return tally.add(battle, ending, 1.0);
        }
    }
}

/// Takes a die from each byte of the key stream, where a match's dice take four.
struct Dice {
    stream: Stream,
    bytes: [u8; 512],
    used: usize,
}

impl Dice {
    fn new(stream: Stream) -> Self {
        Self { stream, bytes: [0; 512], used: 512 }
    }

    #[inline]
    fn die(&mut self) -> u8 {
        loop {
            if self.used >= self.bytes.len() {
                self.stream.fill(&mut self.bytes);
                self.used = 0;
            }
            let byte = self.bytes[self.used];
            self.used += 1;
            // The last four values would favour the low faces.
            if byte < 252 {
                return byte % 6 + 1;
            }
        }
    }
}

impl Host for Dice {
    fn roll(&mut self, _: Side, dice: &mut [u8]) -> Flow {
        dice.fill_with(|| self.die());
        Ok(())
    }

    fn draw(&mut self, _: Side, count: usize) -> Flow<usize> {
        Ok(self.stream.below(count as u32).expect("the rules draw among something") as usize)
    }

    #[inline]
    fn hits(&mut self, _: Side, dice: u32, need: u8) -> Flow<u32> {
        Ok((0..dice).map(|_| u32::from(self.die() >= need)).sum())
    }
}
