//! The vectors of docs/chance.md. Stored matches depend on them, so they never change.

use starledger_core::Chance;

fn chance() -> Chance {
    let seed: Vec<u8> = (0..32).collect();
    Chance::new(&seed, &["alpha", "béta"])
}

#[test]
fn dice_are_frozen() {
    let roll = |stream, draw, faces, count| chance().stream(stream, draw).roll(faces, count).unwrap();
    assert_eq!(roll("dice", 0, 6, 10), [4, 0, 3, 2, 3, 4, 4, 4, 3, 5]);
    assert_eq!(roll("dice", 1, 6, 10), [3, 5, 4, 0, 1, 5, 5, 2, 2, 2]);
    assert_eq!(roll("dice:1", 0, 20, 5), [4, 14, 12, 18, 11]);
    assert_eq!(roll("dice", 0, 3000000000, 4), [377277766, 1812097872, 736568571, 2930795462]);
}

#[test]
fn shuffles_are_frozen() {
    let pieces = vec!["a", "b", "c", "d", "e", "f", "g", "h"];
    let shuffle = |draw| chance().shuffle("deck", draw, pieces.clone()).unwrap().concat();
    assert_eq!(shuffle(0), "dgfbeach");
    assert_eq!(shuffle(1), "dgebafch");
}
