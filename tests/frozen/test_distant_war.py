"""The Distant War's stored matches, whose tables hold the battle engine's state."""

import json
from pathlib import Path
from uuid import UUID

from starledger.domain.match.aggregate import project
from starledger.domain.match.events import from_stored_state
from starledger.domain.match.referee import Referee
from tests.support.exports import export_of, report_on, verdict
from tests.support.matches import Sample, clock

HERE = Path(__file__).parent


def test_a_finished_match_verifies_with_its_result():
    report = report_on((HERE / "distant-war-finished.jsonl").read_text("utf-8"))
    assert (report["sound"], report["legality"], report["result"]["scores"]) == (True, "ok", [3])


def test_a_match_stopped_in_the_middle_of_a_round_plays_on_and_verifies():
    header, *lines = map(json.loads, (HERE / "distant-war-running.jsonl").read_text("utf-8").splitlines())
    events = [from_stored_state(UUID(header["match"]), line.pop("version"), line.pop("topic"), line) for line in lines]
    sample = Sample("distant-war")
    sample.referee, sample._events = Referee(sample.game, project(None, events), clock), events
    assert [(prompt.seat, prompt.kind) for prompt in sample.prompts.values()] == [(1, "action")]
    assert verdict(export_of(sample.play_until())) == (None, "ok", "ok")
