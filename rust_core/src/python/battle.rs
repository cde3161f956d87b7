//! Battles and odds for Python. Setups, states and results cross as JSON.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

use super::Chance;
use crate::battle::{self, BattleError, Event, Reply, Session, Setup, Side, Table};

impl From<BattleError> for PyErr {
    fn from(error: BattleError) -> Self {
        PyValueError::new_err(error.to_string())
    }
}

/// PyO3 would raise a panic as a `BaseException`, which passes every `except Exception` and ends a server.
fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(PyRuntimeError::new_err(format!("the battle engine failed: {}", cause.unwrap_or("no cause given"))))
    })
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("results have only plain values")
}

/// Passes rolls and events to two callables, and keeps the first exception that one raises.
struct Callbacks<'py> {
    roll: Bound<'py, PyAny>,
    note: Bound<'py, PyAny>,
    error: Option<PyErr>,
}

impl Callbacks<'_> {
    fn attempt<T>(&mut self, call: impl FnOnce(&Self) -> PyResult<T>) -> Option<T> {
        if self.error.is_some() {
            return None;
        }
        call(self).map_err(|error| self.error = Some(error)).ok()
    }
}

impl Table for Callbacks<'_> {
    fn roll(&mut self, side: Side, faces: usize, count: usize) -> Option<Vec<usize>> {
        self.attempt(|calls| calls.roll.call1((side as usize, faces, count))?.extract())
    }

    fn note(&mut self, event: &Event, dice: &[Vec<u8>]) {
        self.attempt(|calls| calls.note.call1((json((event, dice)),)).map(drop));
    }
}

#[pyclass(module = "starledger._core")]
pub(super) struct Battle(Session);

#[pymethods]
impl Battle {
    #[new]
    #[pyo3(signature = (setup, state = None))]
    fn new(setup: &str, state: Option<&str>) -> PyResult<Self> {
        guarded(|| {
            let setup = Setup::from_json(setup)?;
            Ok(Self(match state {
                Some(state) => Session::resume(setup, state)?,
                None => Session::new(setup),
            }))
        })
    }

    fn play<'py>(&mut self, roll: Bound<'py, PyAny>, note: Bound<'py, PyAny>) -> PyResult<Option<String>> {
        guarded(|| {
            let mut calls = Callbacks { roll, note, error: None };
            let open = self.0.play(&mut calls);
            calls.error.map_or_else(|| Ok(open?.map(json)), Err)
        })
    }

    fn order(&mut self, index: usize) -> PyResult<()> {
        Ok(self.0.reply(Reply::Order(index))?)
    }

    fn hand_over(&mut self, for_good: bool) -> PyResult<()> {
        Ok(self.0.reply(if for_good { Reply::Doctrine } else { Reply::DoctrineForRound })?)
    }

    fn take_command(&mut self, defender: bool, consulted: bool) -> PyResult<()> {
        Ok(self.0.take_command(Side::BOTH[usize::from(defender)], consulted)?)
    }

    fn state(&self) -> String {
        self.0.state()
    }

    fn report(&self) -> PyResult<Option<String>> {
        guarded(|| Ok(self.0.report().map(json)))
    }
}

#[pyfunction]
pub(super) fn exact_odds(py: Python<'_>, setup: &str, limit: u32) -> PyResult<Option<String>> {
    py.detach(|| guarded(|| Ok(battle::exact(&Setup::from_json(setup)?, limit as usize).map(json))))
}

#[pyfunction]
pub(super) fn sampled_odds(
    py: Python<'_>,
    setup: &str,
    samples: u64,
    chance: &Chance,
    threads: NonZeroUsize,
) -> PyResult<String> {
    py.detach(|| guarded(|| Ok(json(battle::sample(&Setup::from_json(setup)?, samples, &chance.0, threads)))))
}
