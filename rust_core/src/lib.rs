//! The only source of chance in starledger, and its [battle] engine. The feature `python` adds the bindings, and
//! with them the kernel's inner loops.
//!
//! The mapping from a key to dice and shuffles is part of the stored format. It is specified in
//! `docs/chance.md`, frozen by `tests/vectors.rs`, and takes only SHA-256 and ChaCha20 from libraries.
//!
//! ```
//! use starledger_core::Chance;
//!
//! let chance = Chance::new(b"secret seed", &["seat 0", "seat 1"]);
//! let dice = chance.stream("dice:0", 0).roll(6, 2)?;
//! assert_eq!(dice, chance.stream("dice:0", 0).roll(6, 2)?);
//! # Ok::<(), starledger_core::ChanceError>(())
//! ```

pub mod battle;
mod chance;
mod encounter;
#[cfg(feature = "python")]
mod python;
mod stream;
mod strength;

pub use chance::{Chance, ChanceError};
pub use encounter::{Contest, Shake};
pub use stream::Stream;
pub use strength::{Force, Track, Verdict};
