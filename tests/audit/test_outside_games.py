"""A game from outside the project can store nothing that would not load or verify."""

import json
from dataclasses import dataclass, replace
from functools import reduce
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import Field

from starledger.domain.kernel import GameOptions, number
from starledger.domain.match.chain import canonical
from tests.audit import second_verifier
from tests.support import scales_game
from tests.support.api import Caller
from tests.support.contents import SCRIPTS
from tests.support.dice_game import ROUND
from tests.support.exports import as_text, export_of, report_on
from tests.support.matches import Sample
from tests.support.scales_game import LOAD, ScalesOptions
from tests.support.servers import running
from tests.support.sessions import (
    assert_verifies,
    fork_at,
    play_some,
    post_as_typed,
    resign_and_export,
    take_back_a_move,
)

SCALES = {"scales": scales_game.GAME}


def with_stages(**stages):
    return replace(scales_game.GAME, options=GameOptions, stages={**scales_game.GAME.stages, **stages})


async def test_any_keys_fractions_and_typed_text_survive_a_restart_and_verify(tmp_path):
    load = {name: 1e-7 * 1000**index for index, name in enumerate([*SCRIPTS, "", "\0", "signature"])}
    luck = Random(0)
    async with running(tmp_path, games=SCALES) as server:
        match, players = await server.match(game="scales", options={"load": load, "tare": 1e-6})
        prompt = (await players[0].get(match))["prompts"][0]["id"]
        refused = await post_as_typed(players[0], f"{match}/commands", {"id": "a", "prompt": prompt, "value": "\ud800"})
        assert (refused.status_code, "value" in refused.json()["detail"]) == (422, True)
        await players[0].post(f"{match}/commands", {"id": "a", "prompt": prompt, "value": "\0\u2028\r😀"})
        await play_some(players, match, 3, luck)
    async with running(tmp_path, games=SCALES) as server:
        players = [Caller(server, player.token) for player in players]
        await play_some(players, match, 3, luck)
        await take_back_a_move(players, match)
        export = await resign_and_export(players, match)
        fork = await fork_at(players, match, 6)
        assert_verifies(await resign_and_export(players, fork), games=SCALES)
    assert_verifies(export, games=SCALES)
    # The rules of this game go by the order of the keys in an option, which a file need not keep.
    backwards = [
        json.loads(line, object_pairs_hook=lambda pairs: dict(pairs[::-1])) for line in export.split("\n")[:-1]
    ]
    assert_verifies(as_text(backwards), games=SCALES)


def test_a_large_table_with_many_small_moves_verifies():
    async def setup(table, options):
        table.set(LOAD, "x" * 1_000_000)
        return "rest"

    async def rest(table, options):
        table.add(ROUND, -1)
        return "rest" if table.get(ROUND) > -600 else "weigh"

    game = with_stages(setup=setup, rest=rest)
    sample = Sample(game)
    sample.referee.resign("player-0")
    report = report_on(export_of(sample), {"scales": game})
    assert (report["failure"], report["legality"]) == (None, "ok")


@dataclass
class Point:
    x: int


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: {"at": (1, 2)}, "a value of the type tuple"),
        (lambda: [Point(1)], "a value of the type Point"),
        (lambda: float("nan"), "a number that is not finite"),
        (lambda: "x" * 2**22, "an event of more than 4,194,204 bytes"),
        (lambda: reduce(lambda inner, _: [inner], range(240), 0), "nested more than 240 levels deep"),
        (lambda: {1: "one", "1": "another"}, "The rules failed"),
        (lambda: 2**53, "The rules failed"),
    ],
    ids=["tuple", "object", "NaN", "large", "deep", "keys", "huge"],
)
async def test_a_move_that_gives_what_the_store_would_change_is_refused_and_the_match_can_end(tmp_path, make, cause):
    async def weigh(table, options):
        await number(0, "grams", 1, 9)
        table.set(LOAD, make())
        return "weigh"

    games = {"scales": with_stages(setup=weigh, weigh=weigh)}
    async with running(tmp_path, games=games) as server:
        match, players = await server.match(game="scales")
        before = await players[0].get(match)
        problem = (await players[0].call("POST", f"{match}/commands", json=await players[0].next_command(match))).json()
        assert problem.get("code") == "rules_failed"
        assert cause in problem["detail"]
        assert (await players[0].get(match))["table"] == before["table"]
        assert_verifies(await resign_and_export(players, match), games=games)


class WithPair(ScalesOptions, frozen=True):
    size: tuple[int, int] = (3, 4)


class WithNumberedKeys(ScalesOptions, frozen=True):
    prices: dict[int, int] = Field(default={1: 5})


class WithUnsaved(ScalesOptions, frozen=True):
    handicap: int = Field(0, exclude=True)


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        (ScalesOptions, {"load": {"gold": [2**53]}}, "Option load.gold.0: This is a whole number of 2^53 or more"),
        (WithPair, {}, "Option size: Input should be a valid tuple, once it has been stored as JSON and read again."),
        (WithNumberedKeys, {}, "Option prices.1.[key]: Input should be a valid integer, once it has been stored"),
        (WithUnsaved, {"handicap": 2}, "Option handicap: It would change by being stored and read again."),
    ],
    ids=["huge", "tuple", "keys", "unsaved"],
)
async def test_options_that_would_not_come_back_from_the_store_are_refused(tmp_path, model, options, cause):
    async with running(tmp_path, games={"scales": replace(scales_game.GAME, options=model)}) as server:
        order = {"game": "scales", "seats": 2, "options": options}
        problem = (await post_as_typed(await server.player(), "/api/matches", order)).json()
        assert (problem.get("code"), problem.get("detail", "")[: len(cause)]) == ("bad_option", cause)
        assert server.rows() == []


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.dictionaries(st.text(), st.floats(allow_nan=False, allow_infinity=False) | st.text()))
@example(dict(zip(SCRIPTS, [1e-5, 9.9e-6, 1e16, 9999999999999998.0, -0.0, 100.0], strict=True)))
def test_links_are_made_over_the_canonical_json_of_the_manual(value):
    assert canonical(value) == second_verifier.canonical(value) == second_verifier.spelled(value).encode()
