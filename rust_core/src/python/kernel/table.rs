//! The commonest things that rules do with the table. `Table` in `table.py` adds the others.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyRange, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use super::{Audience, Dict, EVERYONE, List, Object, copy_of, list_of, position};

const NO_SCREEN: i64 = -1;

#[pyclass(frozen, subclass, mapping, module = "starledger._core")]
pub struct BareTable {
    #[pyo3(get)]
    seats: Py<PyAny>,
    #[pyo3(get, name = "_draws")]
    draws: Py<PyAny>,
    #[pyo3(get)]
    pub(super) position: Py<PyAny>,
    #[pyo3(get)]
    pub(super) facts: Py<PyList>,
    // A position keeps these two dictionaries for life.
    zones: Py<PyDict>,
    values: Py<PyDict>,
    /// The seat whose sealed branch is running.
    screen: AtomicI64,
}

#[pymethods]
impl BareTable {
    #[new]
    fn new(seats: isize, draws: Py<PyAny>, position: Object) -> PyResult<Self> {
        let py = position.py();
        Ok(Self {
            seats: PyRange::new(py, 0, seats)?.into_py_any(py)?,
            draws,
            facts: PyList::empty(py).unbind(),
            zones: part!(position, "zones").unbind(),
            values: part!(position, "values").unbind(),
            position: position.unbind(),
            screen: NO_SCREEN.into(),
        })
    }

    fn __getitem__<'py>(&self, zone: &Object<'py>) -> PyResult<Object<'py>> {
        let pieces = self.zones.bind(zone.py()).get_item(attr!(zone, "key"))?;
        Ok(pieces.unwrap_or_else(|| PyTuple::empty(zone.py()).into_any()))
    }

    #[pyo3(signature = (zone, count = 1))]
    fn top<'py>(&self, zone: &Object<'py>, count: isize) -> PyResult<List<'py>> {
        let Ok(pieces) = self.__getitem__(zone)?.cast_into::<PyList>() else { return Ok(PyList::empty(zone.py())) };
        let top = pieces.get_slice(pieces.len().saturating_sub(count.max(0).unsigned_abs()), pieces.len());
        top.reverse()?;
        Ok(top)
    }

    fn get<'py>(&self, marker: &Object<'py>) -> PyResult<Object<'py>> {
        match self.values.bind(marker.py()).get_item(attr!(marker, "key"))? {
            Some(value) => Ok(value),
            None => Ok(attr!(marker, "default")),
        }
    }

    fn set(&self, marker: &Object, value: &Object) -> PyResult<()> {
        let fact = fact!(marker.py(), "set", "key": attr!(marker, "key"), "value": value);
        put!(fact, "seen": attr!(marker, "audience"));
        self.record_own(&fact, &[marker], 0)
    }

    fn add(&self, counter: &Object, amount: &Object) -> PyResult<()> {
        self.set(counter, &self.get(counter)?.add(amount)?)
    }

    #[pyo3(name = "move", signature = (pieces, source, zone, *, bottom = false, reveals = true))]
    fn move_pieces<'py>(
        slf: &Bound<'py, Self>,
        pieces: &Object<'py>,
        source: &Object<'py>,
        zone: &Object<'py>,
        bottom: bool,
        reveals: bool,
    ) -> PyResult<()> {
        if !pieces.is_truthy()? {
            return Ok(());
        }
        let pieces = pieces.cast::<PyList>().map_or_else(|_| list_of(pieces), |list| Ok(copy_of(list)))?;
        let (table, py) = (slf.get(), slf.py());
        let peeks = attr!(table.position.bind(py), "peeks");
        if attr!(source, "open_top").is_truthy()? || attr!(zone, "open_top").is_truthy()? || peeks.is_truthy()? {
            return slf.call_method1(intern!(py, "_move_singly"), (pieces, source, zone, bottom, reveals)).map(drop);
        }
        table._move(&pieces, source, zone, bottom, attr!(source, "audience").extract()?, reveals)
    }

    #[pyo3(signature = (key, /, *, seen = EVERYONE, **args))]
    fn note<'py>(&self, key: &Bound<'py, PyString>, seen: Audience, args: Option<Dict<'py>>) -> PyResult<()> {
        let args = args.unwrap_or_else(|| PyDict::new(key.py()));
        self.record_own(&fact!(key.py(), "noted", "key": key, "args": args, "seen": seen), &[], 0)
    }

    pub(super) fn record(&self, fact: &Dict) -> PyResult<()> {
        self.facts.bind(fact.py()).append(fact)?;
        position::apply(self.position.bind(fact.py()), fact)
    }

    #[pyo3(signature = (fact, changed = None, learned = 0))]
    fn _record(&self, fact: &Dict, changed: Option<&Object>, learned: Audience) -> PyResult<()> {
        self.record_own(fact, changed.as_slice(), learned)
    }

    fn _move<'py>(
        &self,
        pieces: &List<'py>,
        source: &Object<'py>,
        zone: &Object<'py>,
        bottom: bool,
        before: Audience,
        reveals: bool,
    ) -> PyResult<()> {
        let (py, after) = (zone.py(), attr!(zone, "audience").extract::<Audience>()?);
        let fact = fact!(py, "moved", "pieces": pieces, "source": attr!(source, "key"), "zone": attr!(zone, "key"));
        put!(fact, "seen": before | after);
        if attr!(zone, "heap").is_truthy()? {
            put!(fact, "place": intern!(py, "heap"));
        } else if bottom {
            put!(fact, "place": intern!(py, "bottom"));
        }
        self.record_own(&fact, &[source, zone], if reveals { after & !before } else { 0 })
    }
}

impl BareTable {
    pub(super) fn set_screen(&self, seat: Option<i64>) {
        self.screen.store(seat.unwrap_or(NO_SCREEN), Relaxed);
    }

    /// Records what the running branch does. Behind a screen, it may change only what its seat owns.
    fn record_own(&self, fact: &Dict, changed: &[&Object], mut learned: Audience) -> PyResult<()> {
        let screen = self.screen.load(Relaxed);
        if screen != NO_SCREEN {
            for handle in changed {
                if attr!(handle, "seat").extract::<Option<i64>>()? != Some(screen) {
                    let key = attr!(handle, "key");
                    let cause = format!("seat {screen} changed {key} behind its screen, but does not own it");
                    return Err(PyRuntimeError::new_err(cause));
                }
            }
            put!(fact, "screen": screen);
            learned &= 1 << screen;
        }
        if learned != 0 {
            put!(fact, "learned": learned);
        }
        self.record(fact)
    }
}
