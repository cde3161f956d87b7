//! Exact and sampled odds.

use std::num::NonZeroUsize;

use serde_json::{Value, json};
use starledger_core::Chance;
use starledger_core::battle::{Odds, Setup, exact, sample};

use crate::forces::Luck;

fn read(setup: &Value) -> Setup {
    Setup::from_json(&setup.to_string()).unwrap()
}

fn sampled(setup: &Setup, samples: u64, seed: &[u8], threads: usize) -> Odds {
    sample(setup, samples, &Chance::new(seed, &[""]), NonZeroUsize::new(threads).unwrap())
}

fn infantry_against_militia() -> Value {
    let design = |kind, initiative, need| {
        let line = json!({"dice": 1, "need": need, "damage": {"projectile": 1}});
        json!({"kind": kind, "initiative": initiative, "hull": 1, "against_infantry": line})
    };
    let units = json!([{"side": "attacker", "design": 0}, {"side": "defender", "design": 1}]);
    json!({"theatre": "ground", "designs": [design("infantry", 3, 3), design("militia", 2, 4)], "units": units})
}

// SKB-46
#[test]
fn one_infantry_beats_one_militia_four_times_in_five_but_for_the_round_cap() {
    let odds = exact(&read(&infantry_against_militia()), 100).unwrap();
    let undecided = 6_f64.powi(-12);
    let expected = [0.8 * (1.0 - undecided), 0.2 * (1.0 - undecided), undecided];
    assert!(odds.results.iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 1e-15));
    assert!((odds.lengths[2] - 5.0 / 36.0).abs() < 1e-15);
    assert!((odds.losses[1][1] - expected[0]).abs() < 1e-15);
}

#[test]
fn there_are_no_exact_odds_past_the_limit_or_in_space() {
    assert_eq!(exact(&read(&infantry_against_militia()), 3), None);
    assert_eq!(exact(&read(&Luck::new(1).space(2)), 1000), None);
}

#[test]
fn samples_agree_with_the_exact_odds_whatever_the_cards() {
    for seed in 0..60 {
        let setup = read(&Luck::new(seed).ground(4));
        let (exact, sampled) = (exact(&setup, 1_000_000).unwrap(), sampled(&setup, 4000, b"seed", 1));
        assert!((exact.results.iter().sum::<f64>() - 1.0).abs() < 1e-12, "seed {seed}");
        let shares = |odds: &Odds| [&odds.results[..], &odds.lengths].concat();
        for (p, share) in shares(&exact).into_iter().zip(shares(&sampled)) {
            let deviation = (p * (1.0 - p) / 4000.0).abs().sqrt();
            assert!((p - share).abs() <= 4.5 * deviation + 0.001, "seed {seed}: {p} against {share}");
        }
    }
}

#[test]
fn samples_depend_on_the_seed_and_not_on_the_number_of_threads() {
    for (setup, samples) in [(Luck::new(3).ground(12), 5000), (Luck::new(4).space(8), 50)] {
        let (setup, alone) = (read(&setup), sampled(&read(&setup), samples, b"seed", 1));
        assert_eq!([2, 7].map(|threads| sampled(&setup, samples, b"seed", threads)), [alone.clone(), alone.clone()]);
        assert_ne!(sampled(&setup, samples, b"other", 1), alone);
    }
}

#[test]
fn a_setup_that_describes_no_battle_is_refused() {
    for (path, value, fault) in [
        ("/units/0/design", json!(2), "no design"),
        ("/designs/0/hull", json!(0), "needs hull"),
        ("/designs/0/initiative", json!(-1), "expected u8"),
        ("/designs/0/against_infantry/need", json!(1_000_000), "larger than 1000"),
        ("/designs/0/kind", json!("cavalry"), "unknown variant"),
    ] {
        let mut setup = infantry_against_militia();
        *setup.pointer_mut(path).unwrap() = value;
        let error = Setup::from_json(&setup.to_string()).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
