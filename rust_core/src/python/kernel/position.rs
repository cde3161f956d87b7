//! What each fact does to a `Position`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::{Dict, List, Object, copy_of};

/// A position with its dictionaries at hand. It keeps those for life.
pub struct Position {
    pub object: Py<PyAny>,
    pub zones: Py<PyDict>,
    pub values: Py<PyDict>,
    pub peeks: Py<PyDict>,
    unseen: Py<PyDict>,
}

/// The fields of a fact `moved`.
pub struct Move<'a, 'py> {
    pub pieces: &'a List<'py>,
    pub source: &'a Object<'py>,
    pub zone: &'a Object<'py>,
    pub place: Option<&'a str>,
    pub seen: bool,
}

#[pyfunction]
pub fn copy_position<'py>(position: &Object<'py>) -> PyResult<Object<'py>> {
    let copy = sharing_zones(position)?;
    let zones = part!(copy, "zones");
    for (key, pieces) in part!(position, "zones") {
        zones.set_item(key, copy_of(pieces.cast()?))?;
    }
    Ok(copy)
}

/// A copy whose zones are the very lists of the original.
fn sharing_zones<'py>(position: &Object<'py>) -> PyResult<Object<'py>> {
    let unscreened = attr!(position, "unscreened");
    position.get_type().call1((
        attr!(position, "stage"),
        part!(position, "zones").copy()?,
        part!(position, "values").copy()?,
        part!(position, "attributes").copy()?,
        part!(position, "peeks").copy()?,
        part!(position, "unseen").copy()?,
        part!(position, "draws").copy()?,
        if unscreened.is_none() { unscreened } else { copy_position(&unscreened)? },
        copy_of(attr!(position, "screened").cast()?),
    ))
}

#[pyfunction]
#[pyo3(signature = (position, facts, *, screens))]
pub fn fold(position: Object, facts: &Object, screens: bool) -> PyResult<()> {
    let (position, step) = (Position::new(position)?, if screens { Position::apply } else { Position::change });
    facts.try_iter()?.try_for_each(|fact| step(&position, fact?.cast()?))
}

impl Position {
    pub fn new(object: Object) -> PyResult<Self> {
        Ok(Self {
            zones: part!(object, "zones").unbind(),
            values: part!(object, "values").unbind(),
            peeks: part!(object, "peeks").unbind(),
            unseen: part!(object, "unseen").unbind(),
            object: object.unbind(),
        })
    }

    pub fn apply(&self, fact: &Dict) -> PyResult<()> {
        self.mind_screens(fact, optional!(fact, "screen").is_some())?;
        self.change(fact)
    }

    /// Comes before each change, and keeps `screened` and `unscreened` up to date.
    pub fn mind_screens(&self, fact: &Dict, is_screened: bool) -> PyResult<()> {
        let object = self.object.bind(fact.py());
        let mut unscreened = attr!(object, "unscreened");
        if is_screened {
            if unscreened.is_none() {
                unscreened = sharing_zones(object)?;
                object.setattr(intern!(fact.py(), "unscreened"), &unscreened)?;
            }
            attr!(object, "screened").cast::<PyList>()?.append(fact)?;
        } else if unscreened.is_none() || field!(fact, "fact").cast::<PyString>()? == "unsealed" {
            return Ok(());
        }
        if let Some(zone) = optional!(fact, "zone") {
            let theirs = part!(unscreened, "zones");
            for key in [Some(zone), optional!(fact, "source")].into_iter().flatten() {
                if let (Some(own), Some(pieces)) = (self.zones.bind(fact.py()).get_item(&key)?, theirs.get_item(&key)?)
                    && own.is(&pieces)
                {
                    theirs.set_item(key, copy_of(pieces.cast()?))?;
                }
            }
        }
        if is_screened { Ok(()) } else { Self::new(unscreened)?.change(fact) }
    }

    pub fn change(&self, fact: &Dict) -> PyResult<()> {
        let py = fact.py();
        let (object, peeks, unseen) = (self.object.bind(py), self.peeks.bind(py), self.unseen.bind(py));
        let pieces = || PyResult::Ok(field!(fact, "pieces").cast_into::<PyList>()?);
        let seen = || field!(fact, "seen").is_truthy();
        match field!(fact, "fact").cast::<PyString>()?.to_str()? {
            "moved" => {
                let (source, zone, place) = (&field!(fact, "source"), &field!(fact, "zone"), optional!(fact, "place"));
                let place = place.as_ref().map(|place| place.extract()).transpose()?;
                self.shift(&Move { pieces: &pieces()?, source, zone, place, seen: seen()? })?;
            }
            "set" => self.values.bind(py).set_item(field!(fact, "key"), field!(fact, "value"))?,
            "staged" => object.setattr(intern!(py, "stage"), field!(fact, "stage"))?,
            "unsealed" => {
                object.setattr(intern!(py, "unscreened"), py.None())?;
                object.setattr(intern!(py, "screened"), PyList::empty(py))?;
            }
            "rolled" => part!(object, "draws").set_item(field!(fact, "stream"), field!(fact, "draw").add(1)?)?,
            "shuffled" => {
                let (zone, draw, pieces) = (field!(fact, "zone"), field!(fact, "draw"), pieces()?);
                part!(object, "draws").set_item(&zone, draw.add(1)?)?;
                self.zones.bind(py).set_item(&zone, copy_of(&pieces))?;
                forget(peeks, &pieces)?;
                let shuffle = PyString::new(py, &format!("{zone}/{draw}"));
                if seen()? { forget(unseen, &pieces)? } else { assign(unseen, &pieces, &shuffle)? }
            }
            "shown" => {
                let (peek, pieces) = (field!(fact, "peek"), pieces()?);
                if seen()? {
                    forget(unseen, &pieces)?;
                }
                if peek.is_truthy()? { assign(peeks, &pieces, &peek)? } else { forget(peeks, &pieces)? }
            }
            "marked" => {
                let (attributes, piece) = (part!(object, "attributes"), field!(fact, "piece"));
                // Replaced, not changed, since copies of the position share it.
                let own = match attributes.get_item(&piece)? {
                    Some(own) => own.cast::<PyDict>()?.copy()?,
                    None => PyDict::new(py),
                };
                own.set_item(field!(fact, "attribute"), field!(fact, "value"))?;
                attributes.set_item(piece, own)?;
            }
            "created" => self.lay(&pieces()?, &field!(fact, "zone"), None)?,
            "destroyed" => {
                let pieces = pieces()?;
                self.take(&pieces, &field!(fact, "zone"))?;
                for part in [peeks, &part!(object, "attributes"), unseen] {
                    forget(part, &pieces)?;
                }
            }
            "restored" => drop(object.call_method1("restore", (fact,))?),
            "redealt" => drop(object.call_method1("redeal", (fact,))?),
            // The others are only told.
            _ => {}
        }
        Ok(())
    }

    pub fn shift(&self, moved: &Move) -> PyResult<()> {
        self.take(moved.pieces, moved.source)?;
        if moved.seen {
            forget(self.unseen.bind(moved.zone.py()), moved.pieces)?;
        }
        self.lay(moved.pieces, moved.zone, moved.place)
    }

    fn take(&self, pieces: &List, key: &Object) -> PyResult<()> {
        let zones = self.zones.bind(key.py());
        let zone = zones.as_any().get_item(key)?.cast_into::<PyList>()?;
        let mut size = zone.len();
        if size == pieces.len() && zone.eq(pieces)? {
            return zones.del_item(key);
        }
        for piece in pieces {
            let top = if size == 0 { None } else { Some(zone.get_item(size - 1)?) };
            let on_top = top.map_or(Ok(false), |top| if top.is(&piece) { Ok(true) } else { top.eq(&piece) })?;
            zone.del_item(if on_top { size - 1 } else { zone.index(piece)? })?;
            size -= 1;
        }
        if size == 0 { zones.del_item(key) } else { Ok(()) }
    }

    fn lay(&self, pieces: &List, key: &Object, place: Option<&str>) -> PyResult<()> {
        let (zones, laid) = (self.zones.bind(key.py()), copy_of(pieces));
        if place == Some("bottom") {
            laid.reverse()?;
        }
        let zone = match zones.get_item(key)? {
            Some(zone) => {
                let zone = zone.cast_into::<PyList>()?;
                let at = if place == Some("bottom") { 0 } else { zone.len() };
                zone.set_slice(at, at, &laid).map(|()| zone)?
            }
            None => zones.set_item(key, &laid).map(|()| laid)?,
        };
        if place == Some("heap") { zone.sort() } else { Ok(()) }
    }
}

fn assign(part: &Dict, pieces: &List, value: &Object) -> PyResult<()> {
    pieces.iter().try_for_each(|piece| part.set_item(piece, value))
}

fn forget(part: &Dict, pieces: &List) -> PyResult<()> {
    for piece in pieces {
        if part.contains(&piece)? {
            part.del_item(piece)?;
        }
    }
    Ok(())
}
