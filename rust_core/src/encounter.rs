//! The mothership of The Starfarers of Catan: its shakes, and the fights and races that they settle.

use std::fmt;

/// A ball in the mothership, numbered by its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ball {
    Black = 0,
    Blue = 1,
    Yellow = 2,
    Red = 3,
}

/// Two different balls out of the four, the lower one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shake(Ball, Ball);

const SPEED_AFTER_ENCOUNTER: u32 = 3;

impl Shake {
    /// All are equally likely, so a shake is one roll of a die with these faces. Their order is stored.
    pub const ALL: [Self; 6] = [
        Self(Ball::Black, Ball::Blue),
        Self(Ball::Black, Ball::Yellow),
        Self(Ball::Black, Ball::Red),
        Self(Ball::Blue, Ball::Yellow),
        Self(Ball::Blue, Ball::Red),
        Self(Ball::Yellow, Ball::Red),
    ];

    /// The shake that is written like `blue+red`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shake| shake.to_string() == name)
    }

    /// The sum of the two balls.
    pub fn value(self) -> u32 {
        self.0 as u32 + self.1 as u32
    }

    /// Whether it brings an encounter when shaken for a flight.
    pub fn has_encounter(self) -> bool {
        self.0 == Ball::Black
    }

    /// The speed of a flight, before boosters and cards.
    pub fn base_speed(self) -> u32 {
        if self.has_encounter() { SPEED_AFTER_ENCOUNTER } else { self.value() }
    }
}

impl fmt::Display for Shake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{:?}+{:?}", self.0, self.1).to_lowercase())
    }
}

/// The totals of a fight or a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest {
    /// The total of the player on turn.
    pub own: u32,
    /// The total of the rival.
    pub rival: u32,
}

impl Contest {
    /// Each side adds its bonus to its shake: firepower in a fight, the speed bonus in a race.
    pub fn settle(own: Shake, own_bonus: u8, rival: Shake, rival_bonus: u8) -> Self {
        Self { own: own.value() + u32::from(own_bonus), rival: rival.value() + u32::from(rival_bonus) }
    }

    /// A tie goes to the player on turn.
    pub fn is_won(self) -> bool {
        self.own >= self.rival
    }
}
