//! One battle of a match, a round at a time, stopping at each decision of a commander.
//!
//! A round that has stopped is played again from its start with the dice and replies so far, so the
//! rules need no way to be suspended. Only what lies between rounds has to be stored.

use serde::{Deserialize, Serialize};

use super::host::{Flow, Host, Pause};
use super::setup::{Theatre, require};
use super::{BattleError, Decision, Event, Fight, Question, Report, Setup, Side, ground, space};

/// The match in which a battle is fought.
pub trait Table {
    /// The index of the face that each of `count` dice shows, or nothing if they cannot be rolled.
    fn roll(&mut self, side: Side, faces: usize, count: usize) -> Option<Vec<usize>>;

    /// Tells of an event once, with the dice rolled since the last: a list for each roll or reroll.
    fn note(&mut self, event: &Event, dice: &[Vec<u8>]);
}

/// A commander's answer to a decision.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reply {
    /// The order with this index.
    Order(usize),
    /// The doctrine takes over until the round ends.
    DoctrineForRound,
    /// The doctrine takes over for good (SKB-154).
    Doctrine,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Command {
    #[default]
    Doctrine,
    Hand,
    Consulted,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "theatre", rename_all = "snake_case")]
enum Field {
    Ground(ground::State),
    Space(space::State),
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    command: [Command; 2],
    #[serde(flatten)]
    field: Field,
}

/// What the round has been given so far.
#[derive(Default)]
struct Tape {
    rolls: Vec<Vec<usize>>,
    replies: Vec<Reply>,
    notes: usize,
}

/// A battle in progress.
pub struct Session {
    setup: Setup,
    round_start: State,
    now: State,
    tape: Tape,
    open: Option<Decision>,
}

impl Session {
    /// A battle that has not begun, with both sides on doctrine.
    pub fn new(setup: Setup) -> Self {
        let field = match &setup.0 {
            Theatre::Ground(setup) => Field::Ground(ground::Battle::new(setup).into_state()),
            Theatre::Space(setup) => Field::Space(space::State::new(setup)),
        };
        Self::at(setup, State { command: Default::default(), field })
    }

    /// Goes on from a [`state`](Self::state) that was taken between rounds.
    pub fn resume(setup: Setup, state: &str) -> Result<Self, BattleError> {
        Ok(Self::at(setup, serde_json::from_str(state)?))
    }

    fn at(setup: Setup, state: State) -> Self {
        Self { setup, round_start: state.clone(), now: state, tape: Tape::default(), open: None }
    }

    /// The position as JSON, also in the middle of a round.
    pub fn state(&self) -> String {
        serde_json::to_string(&self.now).expect("a state has only plain values")
    }

    /// Plays on to the next decision, or to the end of the round if there is none.
    pub fn play(&mut self, table: &mut impl Table) -> Result<Option<&Decision>, BattleError> {
        require(self.report().is_none(), "the battle is over")?;
        let State { command, field } = self.round_start.clone();
        let mut replay = Replay {
            table,
            tape: &mut self.tape,
            seen: Default::default(),
            command,
            resting: [false; 2],
            dice: Vec::new(),
            open: None,
        };
        let (flow, field) = match (&self.setup.0, field) {
            (Theatre::Ground(setup), Field::Ground(state)) => {
                let mut battle = ground::Battle::resume(setup, state);
                (battle.play_round(&mut replay), Field::Ground(battle.into_state()))
            }
            (Theatre::Space(setup), Field::Space(state)) => {
                let mut battle = space::Battle::resume(setup, state);
                (battle.play_round(&mut replay), Field::Space(battle.state))
            }
            _ => return Err(BattleError("the state is of another theatre".into())),
        };
        (self.now, self.open) = (State { command: replay.command, field }, replay.open);
        require(flow.is_ok() || self.open.is_some(), "the table gave no dice that fit")?;
        if flow.is_ok() {
            (self.round_start, self.tape) = (self.now.clone(), Tape::default());
        }
        Ok(self.open.as_ref())
    }

    /// Answers the open decision. An illegal reply changes nothing.
    pub fn reply(&mut self, reply: Reply) -> Result<(), BattleError> {
        let legal = |open: &Decision| !matches!(reply, Reply::Order(index) if index >= open.orders.len());
        require(self.open.as_ref().is_some_and(legal), "that order is not open")?;
        self.tape.replies.push(reply);
        self.open = None;
        Ok(())
    }

    /// Gives a side to a commander from the next round on; one who is `consulted` also reacts (SKB-157).
    pub fn take_command(&mut self, side: Side, consulted: bool) -> Result<(), BattleError> {
        require(self.open.is_none() && self.tape.replies.is_empty(), "command is taken between rounds")?;
        self.round_start.command[side] = if consulted { Command::Consulted } else { Command::Hand };
        self.now.command = self.round_start.command;
        Ok(())
    }

    /// The evaluation, once the battle is over.
    pub fn report(&self) -> Option<Report> {
        match (&self.setup.0, &self.round_start.field) {
            (Theatre::Ground(_), Field::Ground(state)) => state.report(),
            (Theatre::Space(setup), Field::Space(state)) => state.report(setup),
            _ => None,
        }
    }
}

/// How much of the tape has been played again.
#[derive(Default)]
struct Seen {
    rolls: usize,
    replies: usize,
    notes: usize,
}

struct Replay<'a, T> {
    table: &'a mut T,
    tape: &'a mut Tape,
    seen: Seen,
    command: [Command; 2],
    resting: [bool; 2],
    dice: Vec<Vec<u8>>,
    open: Option<Decision>,
}

impl<T: Table> Replay<'_, T> {
    fn results(&mut self, side: Side, faces: usize, count: usize) -> Flow<&[usize]> {
        if self.seen.rolls == self.tape.rolls.len() {
            let fit = |dice: &Vec<usize>| dice.len() == count && dice.iter().all(|&die| die < faces);
            self.tape.rolls.push(self.table.roll(side, faces, count).filter(fit).ok_or(Pause)?);
        }
        self.seen.rolls += 1;
        Ok(&self.tape.rolls[self.seen.rolls - 1])
    }
}

impl<T: Table> Host for Replay<'_, T> {
    fn roll(&mut self, side: Side, dice: &mut [u8]) -> Flow {
        if !dice.is_empty() {
            let faces: Vec<_> = self.results(side, 6, dice.len())?.iter().map(|&die| die as u8 + 1).collect();
            dice.copy_from_slice(&faces);
            self.dice.push(faces);
        }
        Ok(())
    }

    fn draw(&mut self, side: Side, count: usize) -> Flow<usize> {
        Ok(self.results(side, count, 1)?[0])
    }

    fn note(&mut self, event: Event) {
        self.seen.notes += 1;
        if self.seen.notes > self.tape.notes {
            self.tape.notes += 1;
            self.table.note(&event, &self.dice);
        }
        self.dice.clear();
    }

    fn asks(&self, side: Side, question: Question) -> bool {
        match self.command[side] {
            Command::Doctrine => false,
            Command::Hand => !self.resting[side] && !question.is_reaction(),
            Command::Consulted => !self.resting[side],
        }
    }

    fn decide(&mut self, decision: Decision) -> Flow<usize> {
        let Some(&reply) = self.tape.replies.get(self.seen.replies) else {
            self.open = Some(decision);
            return Err(Pause);
        };
        self.seen.replies += 1;
        match reply {
            Reply::Order(index) => return Ok(index),
            Reply::DoctrineForRound => self.resting[decision.side] = true,
            Reply::Doctrine => self.command[decision.side] = Command::Doctrine,
        }
        Ok(0)
    }
}
