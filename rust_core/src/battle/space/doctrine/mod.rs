//! The doctrine's attacks and moves. Its smaller choices stand beside the rules that offer them.

mod attacks;
mod moves;
