//! What each fact does to a `Position`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::{Dict, List, Object, copy_of};

#[pyfunction]
pub fn copy_position<'py>(position: &Object<'py>) -> PyResult<Object<'py>> {
    let (old, unscreened) = (part!(position, "zones"), attr!(position, "unscreened"));
    let zones = old.copy()?;
    for (key, pieces) in old {
        zones.set_item(key, copy_of(pieces.cast()?))?;
    }
    position.get_type().call1((
        attr!(position, "stage"),
        zones,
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
pub fn fold(position: &Object, facts: &Object, screens: bool) -> PyResult<()> {
    let step = if screens { apply } else { change };
    facts.try_iter()?.try_for_each(|fact| step(position, fact?.cast()?))
}

/// Changes the position, and keeps track of what was done behind screens.
pub fn apply(position: &Object, fact: &Dict) -> PyResult<()> {
    let unscreened = attr!(position, "unscreened");
    if optional!(fact, "screen").is_some() {
        if unscreened.is_none() {
            position.setattr(intern!(fact.py(), "unscreened"), copy_position(position)?)?;
        }
        attr!(position, "screened").cast::<PyList>()?.append(fact)?;
    } else if !unscreened.is_none() {
        change(&unscreened, fact)?;
    }
    change(position, fact)
}

fn change(position: &Object, fact: &Dict) -> PyResult<()> {
    let py = fact.py();
    let pieces = || PyResult::Ok(field!(fact, "pieces").cast_into::<PyList>()?);
    match field!(fact, "fact").cast::<PyString>()?.to_str()? {
        "moved" => {
            let (zones, pieces) = (part!(position, "zones"), pieces()?);
            take(&zones, &field!(fact, "source"), &pieces)?;
            see(position, fact, &pieces)?;
            lay(&zones, fact, &pieces)?;
        }
        "set" => part!(position, "values").set_item(field!(fact, "key"), field!(fact, "value"))?,
        "staged" => position.setattr(intern!(py, "stage"), field!(fact, "stage"))?,
        "unsealed" => {
            position.setattr(intern!(py, "unscreened"), py.None())?;
            position.setattr(intern!(py, "screened"), PyList::empty(py))?;
        }
        "rolled" => part!(position, "draws").set_item(field!(fact, "stream"), field!(fact, "draw").add(1)?)?,
        "shuffled" => {
            let (zone, draw, pieces) = (field!(fact, "zone"), field!(fact, "draw"), pieces()?);
            part!(position, "draws").set_item(&zone, draw.add(1)?)?;
            part!(position, "zones").set_item(&zone, copy_of(&pieces))?;
            forget(&part!(position, "peeks"), &pieces)?;
            assign(&part!(position, "unseen"), &pieces, &PyString::new(py, &format!("{zone}/{draw}")))?;
            see(position, fact, &pieces)?;
        }
        "shown" => {
            let (peeks, peek, pieces) = (part!(position, "peeks"), field!(fact, "peek"), pieces()?);
            see(position, fact, &pieces)?;
            if peek.is_truthy()? { assign(&peeks, &pieces, &peek)? } else { forget(&peeks, &pieces)? }
        }
        "marked" => {
            let (attributes, piece) = (part!(position, "attributes"), field!(fact, "piece"));
            // Replaced, not changed, since copies of the position share it.
            let own = match attributes.get_item(&piece)? {
                Some(own) => own.cast::<PyDict>()?.copy()?,
                None => PyDict::new(py),
            };
            own.set_item(field!(fact, "attribute"), field!(fact, "value"))?;
            attributes.set_item(piece, own)?;
        }
        "created" => lay(&part!(position, "zones"), fact, &pieces()?)?,
        "destroyed" => {
            let pieces = pieces()?;
            take(&part!(position, "zones"), &field!(fact, "zone"), &pieces)?;
            for part in [part!(position, "peeks"), part!(position, "attributes"), part!(position, "unseen")] {
                forget(&part, &pieces)?;
            }
        }
        "restored" => drop(position.call_method1("restore", (fact,))?),
        "redealt" => drop(position.call_method1("redeal", (fact,))?),
        // The others are only told.
        _ => {}
    }
    Ok(())
}

fn take(zones: &Dict, key: &Object, pieces: &List) -> PyResult<()> {
    let zone = zones.as_any().get_item(key)?.cast_into::<PyList>()?;
    if zone.len() == pieces.len() && zone.eq(pieces)? {
        return zones.del_item(key);
    }
    for piece in pieces {
        let top = zone.len().saturating_sub(1);
        let on_top = !zone.is_empty() && zone.get_item(top)?.eq(&piece)?;
        zone.del_item(if on_top { top } else { zone.index(piece)? })?;
    }
    if zone.is_empty() { zones.del_item(key) } else { Ok(()) }
}

fn lay(zones: &Dict, fact: &Dict, pieces: &List) -> PyResult<()> {
    let key = field!(fact, "zone");
    let zone = match zones.get_item(&key)? {
        Some(zone) => zone.cast_into::<PyList>()?,
        None => {
            let zone = PyList::empty(fact.py());
            zones.set_item(key, &zone)?;
            zone
        }
    };
    match optional!(fact, "place") {
        None => pieces.iter().try_for_each(|piece| zone.append(piece)),
        Some(place) if place.cast::<PyString>()? == "bottom" => {
            pieces.iter().try_for_each(|piece| zone.insert(0, piece))
        }
        Some(_) => {
            pieces.iter().try_for_each(|piece| zone.append(piece))?;
            zone.sort()
        }
    }
}

fn see(position: &Object, fact: &Dict, pieces: &List) -> PyResult<()> {
    if field!(fact, "seen").is_truthy()? { forget(&part!(position, "unseen"), pieces) } else { Ok(()) }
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
