//! The strength track of A Handful of Stars.

use starledger_core::{Force, Track, Verdict};

// HAND-90, HAND-91
#[test]
fn strength_is_units_and_bonuses() {
    let plain = Force { fleets: 2, bases: 1, ..Force::default() };
    assert_eq!(plain.strength(), 11);
    assert_eq!(Force { fleet_bonus: 1, base_bonus: 2, bonus: 4, ..plain }.strength(), 19);
}

// HAND-94
#[test]
fn exactly_one_side_leads_and_a_tie_goes_to_the_defender() {
    let shortfalls = |attacker, defender| Track { attacker, defender }.shortfalls();
    assert_eq!([shortfalls(9, 8), shortfalls(8, 8), shortfalls(3, 8)], [(0, 1), (1, 0), (6, 0)]);
    assert_eq!(shortfalls(0, u32::MAX), (1 << 32, 0));
}

// HAND-114, HAND-115, HAND-150
#[test]
fn the_loser_rounds_half_up_and_the_winner_down() {
    let losses = |verdict: Verdict, spared| [1, 2, 3, 4, 5].map(|units| verdict.losses(units, spared));
    assert_eq!(losses(Verdict::Defeat, 0), [1, 1, 2, 2, 3]);
    assert_eq!(losses(Verdict::Victory, 0), [0, 1, 1, 2, 2]);
    assert_eq!(losses(Verdict::Victory, 1), [0, 0, 0, 1, 1]);
    assert_eq!(losses(Verdict::Overwhelming, 0), [0; 5]);
}
