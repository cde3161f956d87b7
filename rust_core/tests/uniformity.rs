//! Seeded chi-squared tests; each bound is the 99.9th percentile for its degrees of freedom.

use std::collections::HashMap;
use std::hash::Hash;

use starledger_core::{Chance, ChanceError};

fn chance() -> Chance {
    Chance::new(b"uniformity", &["a", "b"])
}

fn chi_squared<T: Hash + Eq>(outcomes: usize, results: impl Iterator<Item = T>) -> f64 {
    let mut counts = HashMap::new();
    for result in results {
        *counts.entry(result).or_insert(0.0) += 1.0;
    }
    assert_eq!(counts.len(), outcomes);
    let expected = counts.values().sum::<f64>() / outcomes as f64;
    let squares = counts.values().map(|count| (count - expected).powi(2));
    squares.sum::<f64>() / expected
}

#[test]
fn dice_are_uniform_within_one_draw() {
    for (faces, bound) in [(2, 10.83), (6, 20.52), (7, 22.46), (20, 43.82)] {
        let dice = chance().stream("dice", 0).roll(faces, 60_000).unwrap();
        assert!(chi_squared(faces as usize, dice.into_iter()) < bound);
    }
}

#[test]
fn pairs_of_dice_are_uniform_across_draws() {
    let chance = chance();
    let pairs = (0..18_000).map(|draw| chance.stream("dice", draw).roll(6, 2).unwrap());
    assert!(chi_squared(36, pairs) < 66.62);
}

#[test]
fn a_huge_die_has_no_modulo_bias() {
    // Without rejection, the lowest third would come up half of the time.
    let dice = chance().stream("dice", 0).roll(3 << 30, 9_000).unwrap();
    assert!(chi_squared(3, dice.into_iter().map(|face| face >> 30)) < 13.82);
}

#[test]
fn every_order_of_a_shuffle_is_as_likely() {
    let chance = chance();
    let shuffle = |draw| chance.shuffle("deck", draw, vec!["a", "b", "c", "d"]);
    assert!(chi_squared(24, (0..12_000).map(|draw| shuffle(draw).unwrap())) < 49.73);
}

#[test]
fn every_sample_is_as_likely() {
    let mut stream = chance().stream("balls", 0);
    let samples = (0..12_000).map(|_| stream.sample(4, 2).unwrap());
    assert!(chi_squared(12, samples) < 31.26);
}

#[test]
fn one_piece_less_leaves_the_others_in_their_order() {
    let pieces: Vec<String> = (0..50).map(|n| format!("card-{n}")).collect();
    let mut all = chance().shuffle("deck", 3, pieces.clone()).unwrap();
    all.retain(|piece| piece != "card-0");
    let fewer = pieces[1..].iter().rev().cloned().collect();
    assert_eq!(all, chance().shuffle("deck", 3, fewer).unwrap());
}

#[test]
fn impossible_draws_are_errors() {
    let mut stream = chance().stream("dice", 0);
    assert_eq!(stream.below(0), Err(ChanceError::NothingToDraw));
    assert_eq!(stream.sample(2, 3), Err(ChanceError::NothingToDraw));
    assert_eq!(chance().shuffle("deck", 0, vec!["a", "b", "a"]), Err(ChanceError::RepeatedPiece("a".into())));
}
