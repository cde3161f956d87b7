//! The mothership's shakes, fights and races.

use starledger_core::{Contest, Shake};

// FARE-60, FARE-61, FARE-171
#[test]
fn the_shakes_are_the_six_pairs_of_four_balls() {
    let shakes = Shake::ALL.map(|shake| format!("{shake} {}", shake.value()));
    assert_eq!(shakes.join(", "), "black+blue 1, black+yellow 2, black+red 3, blue+yellow 3, blue+red 4, yellow+red 5");
    assert_eq!(Shake::named("blue+red"), Some(Shake::ALL[4]));
    assert_eq!(Shake::named("red+red"), None);
}

// FARE-68, FARE-69
#[test]
fn the_black_ball_brings_an_encounter_and_a_speed_of_three() {
    assert_eq!(Shake::ALL.map(Shake::base_speed), [3, 3, 3, 3, 4, 5]);
    assert_eq!(Shake::ALL.map(Shake::has_encounter), [true, true, true, false, false, false]);
}

// FARE-136, FARE-137, FARE-138
#[test]
fn a_contest_is_lost_only_to_a_higher_total() {
    let wins = |own_bonus, rival_bonus| {
        let pairs = Shake::ALL.map(|own| Shake::ALL.map(|rival| (own, rival)));
        let pairs = pairs.as_flattened().iter();
        pairs.filter(|(own, rival)| Contest::settle(*own, own_bonus, *rival, rival_bonus).is_won()).count()
    };
    // Of the 36 pairs 8 are ties, and half of the rest are higher.
    assert_eq!(wins(0, 0), 22);
    assert_eq!([wins(4, 0), wins(0, 4), wins(0, 5)], [36, 1, 0]);
}
