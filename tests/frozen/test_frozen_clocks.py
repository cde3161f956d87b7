"""Deadlines are not stored but reckoned from the events, so that reckoning must never change."""

import json
from pathlib import Path

import pytest

from tests.support.exports import report_on

HERE = Path(__file__).parent
DEADLINES = json.loads((HERE / "deadlines.json").read_text())


@pytest.mark.parametrize("name", DEADLINES)
def test_a_match_with_a_clock_verifies_and_has_the_same_deadlines_at_every_version(name):
    deadlines = []

    def note(event, line, match):
        deadlines.append(sorted(map(list, match.deadlines().items())))

    report = report_on((HERE / f"{name}.jsonl").read_text("utf-8"), watcher=note)
    assert (report["sound"], report["legality"]) == (True, "ok")
    assert deadlines == DEADLINES[name]
