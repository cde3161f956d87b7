"""Replacing the house designs."""

from copy import deepcopy
from functools import reduce
from operator import getitem
from unittest.mock import patch

import pytest

from starledger.domain.games.handful import GAME
from starledger.domain.games.handful.content import CONTENT
from starledger.domain.refusal import Refusal
from starledger.services.gateway.pages.boards import draw
from tests.support.exports import export_of, facts_in, verdict
from tests.support.matches import Sample

OWN = {
    "basics": [
        {"name": "Zoë's Forge", "type": "resource", "symbols": "M9/E9"},
        {"name": "Old Guard", "type": "combat", "symbols": "P4", "does": {"strength": 1, "board": 1, "shield": 2}},
        {"name": "Star Gate", "type": "free", "does": {"move": 3}},
        {"name": "Depot", "type": "reserve", "symbols": "R2", "does": {"attack": 1, "first_reserve": 1}},
    ]
}


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        ("systems.0.symbols", "P2/X1", "systems.0.symbols: 'P2/X1' is not like 'E2/M1'"),
        ("systems.0.symbols", "P2/P1", "at most once"),
        ("systems.0.name", "<b>", "systems.0.name: '<b>' is not a name"),
        ("systems.0.name", "LEVY", "two of the systems, cards and counters are called 'Levy'"),
        ("systems.0.name", "Sol", "chart.spaces.14.reference: there is no system 'Alder'"),
        ("systems", [], "systems: there are 0 systems for 36 spaces"),
        ("chart.links.0", "a1-z9", "chart: the link 'a1-z9' does not join two spaces"),
        ("chart.links.1", "a2-a1", "two links are called 'a1-a2'"),
        ("chart.black_holes.2", "a1-b1", "chart: no open links lead from a1 to a2"),
        ("chart.black_holes.0", "a1-f6", "the black hole 'a1-f6' is not on one of the links"),
        ("chart.spaces.1.at", [0, 0], "the spaces a1 and a2 are both at [0, 0]"),
        ("technologies.0.cost", 3, "technologies.0.cost: 3 is not like 'R2+P1'"),
        ("technologies.0.does", {"draw": 1}, "Stealth Technology: a card of type reserve cannot do 'draw'"),
        ("technologies.0.does", {}, "say what a card of type reserve does"),
        ("technologies.20.does", {"draw": 50}, "technologies.20: Data Uplink: draw takes 1 to 4, not 50"),
        ("technologies.20.does", {"draw": 1, "scan": 1}, "does one thing"),
        ("technologies.6.replaces", "Cruisers", "there is no card 'Cruisers' to replace"),
        ("technologies.41.copies", 2, "only one card may be of type wormhole"),
        ("technologies", [], "technologies: the deal and the display take 16 cards"),
        ("factions.1.counter", "XX", "factions.1.counter: there is no counter 'XX'"),
        ("counters.0.points", 1, "counters.0: EM: give one of symbols, reserve and points"),
        ("aliens", [], "aliens: there are 0 for up to 8 neutral habitable systems"),
        ("cards", [], "cards: Extra inputs are not permitted"),
    ],
)
def test_a_mistake_is_refused_with_its_entry_and_cause(path, value, told):
    content = deepcopy(CONTENT.parts({}))
    *parents, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    reduce(getitem, parents, content)[last] = value
    with pytest.raises(Refusal) as refusal:
        GAME.check_options(2, {"content": content})
    assert told in refusal.value.detail


def test_a_match_is_played_and_drawn_with_its_own_content_and_records_all_of_it(caplog):
    sample = Sample(GAME, 2, content=OWN, max_rounds=8).play_until()
    lines = export_of(sample)
    assert [fact["value"] for _, fact in facts_in(lines, "set") if fact["key"] == "content"] == [CONTENT.parts(OWN)]
    assert verdict(lines) == (None, "ok", "ok")
    assert ("Zoë&#39;s Forge" in draw(GAME, sample.view(0), [])[0], caplog.records) == (True, [])


def test_a_running_match_keeps_its_content_when_the_house_designs_change():
    sample = Sample(GAME, 2, max_rounds=3).play_to_stage("action")
    with patch.object(CONTENT, "parts", return_value=CONTENT.parts(OWN)):
        sample.reload()
        assert sample.play_until().position.values["content"]["basics"][0]["name"] == "Power Plant"
