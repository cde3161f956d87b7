//! What holds in every battle, whoever commands.

use serde_json::Value;
use starledger_core::battle::{Event, ROUND_CAP, Reply, Session, Setup, Side, Table};

use crate::forces::Luck;

struct Dice {
    luck: Luck,
    log: Vec<Event>,
}

impl Table for Dice {
    fn roll(&mut self, _: Side, faces: usize, count: usize) -> Option<Vec<usize>> {
        Some((0..count).map(|_| self.luck.below(faces)).collect())
    }

    fn note(&mut self, event: &Event, _: &[Vec<u8>]) {
        self.log.push(event.clone());
    }
}

/// Hull is unsigned and tests check for overflow, so going below zero would be a panic.
fn assert_hulls_fit(setup: &Value, state: &str) {
    let state: Value = serde_json::from_str(state).unwrap();
    for (number, unit) in state["units"].as_array().unwrap().iter().enumerate() {
        let printed = setup["designs"][unit["design"].as_u64().unwrap() as usize]["hull"].as_u64().unwrap();
        let members = 1 + unit["mates"].as_array().map_or(0, Vec::len) as u64;
        let most = printed * members + u64::from(setup["units"][number]["flagship"] == true);
        assert!(members <= 6 && unit["hull"].as_u64().unwrap() <= most, "{unit}");
    }
}

/// With `orders`, both sides are commanded by hand. Every round starts from the stored state.
fn fight(setup: &Value, seed: u64, mut orders: Option<&mut dyn FnMut(usize) -> usize>) -> Vec<Event> {
    let read = Setup::from_json(&setup.to_string()).unwrap();
    let (mut session, mut dice) = (Session::new(read.clone()), Dice { luck: Luck::new(!seed), log: Vec::new() });
    for side in [Side::Attacker, Side::Defender].into_iter().filter(|_| orders.is_some()) {
        session.take_command(side, true).unwrap();
    }
    for _ in 0..=ROUND_CAP {
        while let Some(decision) = session.play(&mut dice).unwrap() {
            let index = orders.as_mut().expect("the doctrine asks nothing")(decision.orders.len());
            session.reply(Reply::Order(index)).unwrap();
        }
        assert_hulls_fit(setup, &session.state());
        if session.report().is_some() {
            return dice.log;
        }
        session = Session::resume(read.clone(), &session.state()).unwrap();
    }
    panic!("the battle did not end: {setup}");
}

/// `BATTLES=20` multiplies the number of battles by 20.
fn setups(count: u64, most: usize) -> impl Iterator<Item = (u64, Value)> {
    let factor = std::env::var("BATTLES").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(move |seed| {
        println!("seed {seed}");
        let mut luck = Luck::new(seed);
        (seed, if seed % 3 == 0 { luck.ground(most) } else { luck.space(most) })
    })
}

// SKB-18
#[test]
fn every_battle_on_doctrine_ends_with_every_hull_within_its_bounds() {
    for (seed, setup) in setups(600, 14).chain(setups(12, 80)) {
        fight(&setup, seed, None);
    }
}

#[test]
fn so_does_every_battle_with_random_orders() {
    for (seed, setup) in setups(150, 9) {
        let mut luck = Luck::new(seed + (1 << 32));
        fight(&setup, seed, Some(&mut |orders| if luck.one_in(2) { 0 } else { luck.below(orders) }));
    }
}

// SKB-22, SKB-154
#[test]
fn the_doctrines_orders_given_by_hand_are_legal_and_give_the_same_battle() {
    for (seed, setup) in setups(90, 7) {
        assert_eq!(fight(&setup, seed, Some(&mut |_| 0)), fight(&setup, seed, None));
    }
}
