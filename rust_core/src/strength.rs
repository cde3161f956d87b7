//! The strength track of A Handful of Stars: who leads a battle, and what each side loses.

const FLEET_STRENGTH: u64 = 3;
const BASE_STRENGTH: u64 = 5;

/// One player's side of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Force {
    /// The fleets in the system.
    pub fleets: u16,
    /// The star bases in the system.
    pub bases: u16,
    /// What Reserve cards add to each fleet.
    pub fleet_bonus: u16,
    /// What Reserve cards add to each star base.
    pub base_bonus: u16,
    /// What counts once: other Reserve cards, and all that was spent or played in this battle.
    pub bonus: u32,
}

impl Force {
    /// Its place on the track, which has no upper end.
    pub fn strength(self) -> u64 {
        u64::from(self.fleets) * (FLEET_STRENGTH + u64::from(self.fleet_bonus))
            + u64::from(self.bases) * (BASE_STRENGTH + u64::from(self.base_bonus))
            + u64::from(self.bonus)
    }
}

/// The strengths of both sides. Aliens are defenders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    /// The attacker's strength.
    pub attacker: u32,
    /// The defender's strength.
    pub defender: u32,
}

impl Track {
    /// What the attacker and the defender must add to lead. The leader's is 0, and a tie goes to the defender.
    pub fn shortfalls(self) -> (u64, u64) {
        let (attacker, defender) = (u64::from(self.attacker), u64::from(self.defender));
        ((defender + 1).saturating_sub(attacker), attacker.saturating_sub(defender))
    }
}

/// How a battle has ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It conceded, or had no piece left.
    Defeat,
    /// It won after the lead had changed.
    Victory,
    /// It led from the start, or the other side had no piece left.
    Overwhelming,
}

impl Verdict {
    /// How many of its units in the system the side loses, if cards spare it some.
    pub fn losses(self, units: u16, spared: u16) -> u16 {
        let due = match self {
            Self::Defeat => units.div_ceil(2),
            Self::Victory => units / 2,
            Self::Overwhelming => 0,
        };
        due.saturating_sub(spared)
    }
}
