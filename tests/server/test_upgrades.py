"""A card's cost is corrected while matches that used it are in the store."""

import asyncio
from contextlib import contextmanager
from dataclasses import replace

import pytest

from starledger.domain.games.race import GAME
from starledger.domain.games.race.cards import CARD
from starledger.domain.kernel import Layout
from starledger.infra.store.matches import MatchStore
from tests.support import dice_game
from tests.support.api import Caller, play_live
from tests.support.exports import SIGNER, report_on
from tests.support.matches import Sample
from tests.support.servers import running

CORRECTED = {"race": replace(GAME, rules_version=2)}


@contextmanager
def gem_world_costing_one():
    object.__setattr__(CARD["gem-world"], "cost", 1)
    try:
        yield
    finally:
        object.__setattr__(CARD["gem-world"], "cost", 2)


async def settling_gem_world(server, paid):
    """Its owner has chosen it and, if `paid`, placed it for the old cost of 2."""
    players = [await server.player() for _ in range(2)]
    sample = Sample("race", 2, 0, [player.id for player in players], first_game=True, max_rounds=4)
    owner = next(seat for seat in (0, 1) if "gem-world" in sample.position.zones[f"hand:{seat}"])
    for seat, pick in ((0, "settle"), (1, "settle"), (owner, "gem-world"), (1 - owner, "pass")):
        sample.answer(sample.prompt_of(seat), [pick])
    assert sample.prompts[sample.prompt_of(owner)].min == 2
    if paid:
        sample.step()
    return sample, players, owner


async def test_a_finished_match_opens_replays_and_verifies_with_its_old_result(tmp_path):
    async with running(tmp_path) as server:
        sample, _, _ = await settling_gem_world(server, paid=True)
        match, version = str(sample.play_until().match.id), sample.match.version
        await MatchStore(server.database).append(sample.match, sample.events, head=SIGNER.head(sample.match))
        before = [await server.spectator.get(match, at=at, open=True) for at in range(1, version + 1)]
    with gem_world_costing_one():
        async with running(tmp_path, games=CORRECTED) as server:
            assert [await server.spectator.get(match, at=at, open=True) for at in range(1, version + 1)] == before
            export = (await server.spectator.call("GET", f"{match}/export")).text
        report = report_on(export, games=CORRECTED)
    assert (report["sound"], report["legality"], report["result"]) == (True, "unchecked", sample.match.result)
    assert report_on(export)["legality"] == "ok"


@pytest.mark.parametrize("paid", [True, False], ids=["goes on", "stage is played again"])
async def test_a_running_match_moves_to_the_new_rules_and_can_be_finished(tmp_path, paid):
    async with running(tmp_path) as server:
        sample, players, owner = await settling_gem_world(server, paid)
        match = str(sample.match.id)
        await MatchStore(server.database).append(sample.match, sample.events)
        before = await players[owner].get(match)
    with gem_world_costing_one():
        async with running(tmp_path, games=CORRECTED) as server:
            players = [Caller(server, player.token) for player in players]
            view, upgrade = await players[owner].get(match), (await players[owner].events(match))[-1]
            assert (upgrade["type"], view["version"]) == ("rules.upgraded", before["version"] + 1)
            if paid:
                assert (view["table"], view["prompts"]) == (before["table"], before["prompts"])
            else:
                assert "it is played again from its start" in upgrade["log"][0]
                assert (upgrade["details"]["withdrawn"], view["waiting_for"]) == ([7, 8], [0, 1])
                assert [o["cost"] for o in view["prompts"][0]["options"] if o["id"] == "gem-world"] == [1]
            refusal = (await players[0].call("POST", f"{match}/undo", json={"to": 6})).json()
            assert f"Event {view['version']} cannot be undone" in refusal["detail"]
            await asyncio.gather(*(play_live(player, match) for player in players))
            export = (await server.spectator.call("GET", f"{match}/export")).text
        reports = [report_on(export, games=CORRECTED)]
    reports.append(report_on(export))
    assert [(report["sound"], report["legality"]) for report in reports] == [(True, "unchecked")] * 2
    # Each version of the rules checks exactly the moves that the other cannot.
    assert sum(report["unchecked_moves"] for report in reports) == reports[0]["events"] - 3


def test_a_match_still_opens_when_newer_rules_have_dropped_a_zone_and_a_note():
    sample = Sample("dice").play_until()
    sample.reload(
        replace(sample.game, rules_version=2, layout=Layout(dice_game.ROUND), word_fact=lambda fact, names: {}[1])
    )
    table = sample.view(0)["table"]
    assert (table["values"], list(table["zones"]["prizes"])) == ({"round": 4}, ["count"])
    assert "Final score" in [sample.event_view(0, event) for event in sample.events][-1]["log"][-1]
