//! The engine on its own, with designs made up at random. The rules' own examples are in `tests/sternenkinder`.

mod forces;
mod odds;
mod properties;
