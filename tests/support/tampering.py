"""Honest exports, and small changes to them for property tests."""

import json
from copy import deepcopy
from functools import cache, reduce
from operator import getitem

from hypothesis import assume
from hypothesis import strategies as st

from tests.support.exports import export_of, places_in
from tests.support.matches import Sample


@cache
def honest(game="dice", seed=0):
    """With a free undo and one by consent."""
    sample = Sample(game, 2, seed, max_rounds=3)
    sample.undo(sample.step().seat)
    sample.play_until(lambda sample: sample.match.version > 13).undo_with_consent(0, 7)
    return export_of(sample.play_until())


class Lines(list):
    def _repr_pretty_(self, printer, cycle):
        printer.text("the export")


exports = st.sampled_from(["dice", "race"]).map(lambda game: Lines(deepcopy(honest(game))))
json_values = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=3), st.just([]), st.just({})
)


def slightly_other(value):
    if isinstance(value, str):
        return value[:-1] + ("0" if value[-1:] != "0" else "1")
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else "other"


def tamper(data, line):
    """Changes, removes or adds one value."""
    *path, key = data.draw(st.sampled_from(list(places_in(line))))
    holder, before = reduce(getitem, path, line), json.dumps(line)
    match data.draw(st.sampled_from(["nudge", "replace", "remove", "add"])):
        case "nudge":
            holder[key] = slightly_other(holder[key])
        case "replace":
            holder[key] = data.draw(json_values)
        case "remove":
            del holder[key]
        case "add":
            holder.append(0) if isinstance(holder, list) else holder.update(extra=0)
    assume(json.dumps(line) != before)
