"""A verifier written from the pages agrees with the product on integrity."""

import ast
import json
import re
import sys
from copy import deepcopy
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starledger.domain.audit.export import NotAnExport
from starledger.domain.audit.signatures import Signer
from starledger.domain.kernel import Attribute, Layout, Option, SeenBy, Zone, choose, sealed
from starledger.domain.kernel.position import Position
from tests.audit import second_verifier
from tests.audit.second_verifier import first_bad_event, receipt_holds
from tests.support import dice_game
from tests.support.exports import as_text, export_of, facts_in, forged, report_on
from tests.support.matches import Sample
from tests.support.tampering import exports, honest, slightly_other, tamper

ROOT = Path(__file__).parents[2]
FROZEN = {path.stem: path.read_text("utf-8") for path in sorted((ROOT / "tests/frozen").glob("*.jsonl"))}
NO_EXPORT = "no export"

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)

PILE, HAND, BURIED = Zone("pile", SeenBy.NO_ONE), Zone("hand", SeenBy.OWNER), Zone("buried", SeenBy.NO_ONE)
BACK = Attribute("back", 0, SeenBy.EVERYONE)


async def lay_out(table, options):
    table.create([f"tile-{number}" for number in range(24)], PILE)
    table.create([], HAND[0])
    table.shuffle(PILE)
    for tile in table[PILE][::2]:
        table.mark(tile, PILE, BACK, 1)
    for seat in table.seats:
        table.move(table.top(PILE, 4), PILE, BURIED[seat])
    return "dig"


async def dig(table, options):
    async def turn_over(seat):
        table.move(table.top(BURIED[seat], 2), BURIED[seat], BURIED[seat], bottom=True)
        await choose(seat, "go", [Option("left", "Left", 0), Option("right", "Right", 1)])

    await sealed({seat: turn_over(seat) for seat in table.seats})
    table.roll(dice_game.D6)
    table.show(table.top(PILE, 3), PILE, 0)
    table.destroy([table[PILE][0], *table.top(PILE)], PILE)
    table.shuffle(PILE)
    table.show(table.top(PILE), PILE, 1)
    table.add(dice_game.ROUND, 1)
    return "dig" if table.get(dice_game.ROUND) < options.max_rounds else dice_game.score(table, "rounds")


# What the other games never do: marks, destruction, the bottom of a pile, unseen moves behind a screen, nobody's dice.
TILES = replace(
    dice_game.GAME,
    layout=Layout(PILE, HAND, BURIED, BACK, dice_game.ROUND, dice_game.POINTS),
    stages={"setup": lay_out, "dig": dig},
)
GAMES = {"dice": "dice", "race": "race", "tiles": TILES}


def agreed(lines):
    """The verdict that both verifiers must give."""
    text = lines if isinstance(lines, str) else as_text(lines)
    try:
        failure = report_on(text, games={})["failure"]
    except NotAnExport:
        with pytest.raises(second_verifier.NotAnExport):
            first_bad_event(text)
        return NO_EXPORT
    version = failure and failure["version"]
    assert first_bad_event(text) == version
    return version


def play_with_undos(sample):
    """One undo of the first move, and one across several."""
    sample.undo_with_consent(sample.step().seat)
    moves = [sample.step() for _ in range(4)]
    sample.undo_with_consent(moves[0].seat, moves[0].originator_version - 1)
    return sample.play_until()


@cache
def family(game, seed=0):
    """The exports of a match, its fork and the fork's fork."""
    parent = play_with_undos(Sample(GAMES[game], 2 + seed % 2, seed, max_rounds=6 if game == "tiles" else 4))
    fork = play_with_undos(parent.fork(12, seed + 100))
    # Just after the start, so that the second fork inherits the first one's new deal.
    start = next(event.originator_version for event in fork.events if event.TOPIC == "match.started")
    return [export_of(sample) for sample in (parent, fork, play_with_undos(fork.fork(start, seed + 200)))]


def any_export(data):
    game, generation = data.draw(st.sampled_from(list(GAMES))), data.draw(st.integers(0, 2))
    return deepcopy(family(game)[generation])


def test_it_imports_only_the_standard_library_and_cryptography():
    nodes = list(ast.walk(ast.parse(Path(second_verifier.__file__).read_text("utf-8"))))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += ["." if node.level else node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {module.split(".")[0] for module in modules} - sys.stdlib_module_names == {"cryptography"}


@pytest.mark.parametrize("name", FROZEN)
def test_a_frozen_export_is_sound_if_it_has_a_head(name):
    last = json.loads(FROZEN[name].splitlines()[-1])
    assert agreed(FROZEN[name]) == (None if "signature" in last else last["version"] + 1)


def test_the_test_vector():
    page = (ROOT / "docs/export.md").read_text("utf-8")
    text = re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]
    assert agreed(text) is None
    assert f"| link(0) | `{second_verifier.first_link(json.loads(text.splitlines()[0])['match']).hex()}` |" in page
    assert f"| salt(1) | `{second_verifier.salt(bytes(range(32)), 1).hex()}` |" in page


def test_the_frozen_receipt_holds_only_unchanged_and_in_its_own_match():
    receipt = json.loads((ROOT / "tests/frozen/dice-receipt.json").read_text("utf-8"))
    cases = [(text, receipt, name == "dice-finished") for name, text in FROZEN.items()]
    cases += [(FROZEN["dice-finished"], receipt | {key: slightly_other(receipt[key])}, False) for key in receipt]
    for text, receipt, holds in cases:
        assert receipt_holds(text, receipt) == report_on(text, games={}, receipts=[receipt])["sound"] == holds


def test_a_receipt_under_any_key_holds_only_in_its_own_history():
    true, rewritten = Sample("dice"), Sample("dice")
    event = true.answer(true.prompt_of(0), ["die-0"])
    receipt = Signer(bytes(32)).receipt(true.match, 0, event.command)
    rewritten.answer(rewritten.prompt_of(0), ["die-1"])
    for sample in (true, rewritten):
        text = as_text(export_of(sample.play_until()))
        assert receipt_holds(text, receipt) == report_on(text, {}, receipts=[receipt])["sound"] == (sample is true)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_fresh_matches_with_undos_forks_and_forks_of_forks_are_sound(game, seed):
    for generation, lines in enumerate(family(game, seed)):
        assert sum(line.get("topic") == "undo.done" for line in lines) == 2
        assert agreed(lines) is None
        assert bool(facts_in(lines[:3], "redealt")) == (generation == 2)


@pytest.mark.parametrize("game", GAMES)
def test_both_fold_the_same_table(game):
    # Some slips in the fold would change no verdict on these matches.
    for lines in family(game):
        position, table = Position(), second_verifier.Table()
        for fact in [fact for line in lines for fact in line.get("facts", [])]:
            position.fold([deepcopy(fact)])
            table.fold(deepcopy(fact))
            assert (table.stage, table.maps) == (position.stage, {name: getattr(position, name) for name in table.maps})


def test_a_seat_that_left_adds_no_entropy():
    lines = deepcopy(honest())
    left = {"topic": "seat.left", "at": lines[2]["at"], "class_version": 1, "seat": 0, "name": "Ada"}
    assert agreed(forged([*lines[:2], lines[2] | {"entropy": "gone"}, left, *lines[2:]])) is None
    assert agreed(forged([*lines[:4], left, *lines[4:]])) == 5
    assert agreed(forged([*lines[:5], left, *lines[5:]])) == 5


def test_the_store_may_have_gone_back_anywhere_between_the_first_event_and_the_end():
    lines = honest()
    went_back = {"topic": "store.went_back", "at": lines[2]["at"], "class_version": 1, "lost": 2}
    for version, verdict in ((2, None), (6, None), (len(lines) - 1, len(lines) - 2)):
        assert agreed(forged([*lines[:version], went_back, *lines[version:]])) == verdict


def test_spacing_escapes_and_the_order_of_keys_mean_nothing():
    lines = deepcopy(honest())
    lines[2]["name"] = 'a\u2028"\\\x01\x7f😀'
    lines = forged(lines)
    assert agreed(lines) is None
    assert agreed("\r\n\r\n".join(json.dumps(line, sort_keys=True) for line in lines)) is None


@pytest.mark.parametrize("text", ["", "[]", "{}", "not JSON", '{"format":"starledger export","format_version":2}'])
def test_a_file_without_a_header_is_no_export(text):
    with pytest.raises(ValueError, match="no header"):
        first_bad_event(text)
    assert agreed(text) == NO_EXPORT


@pytest.mark.parametrize("change", [{"topic": "seat.renamed"}, {"class_version": 2}])
def test_an_event_of_a_newer_release_is_no_export_only_if_its_link_holds(change):
    lines = deepcopy(honest())
    lines[2] |= change
    assert (agreed(lines), agreed(forged(lines))) == (2, NO_EXPORT)


@pytest.mark.parametrize(("excess", "verdict"), [(0, 1), (1, NO_EXPORT)])
def test_the_limits(excess, verdict):
    header = as_text(honest()[:1])
    assert agreed(header + "{}".ljust(4_194_303 + excess) + "\n") == verdict
    assert agreed(header + '{"a":' * (254 + excess) + "0" + "}" * (254 + excess)) == verdict


@seeded
@given(exports, st.data())
def test_a_changed_value_without_the_key(lines, data):
    line = data.draw(st.sampled_from([0, -1]) | st.integers(1, len(lines) - 2))
    tamper(data, lines[line])
    assert agreed(lines) in {0: (1, NO_EXPORT), -1: (len(lines) - 2,)}.get(line, (line,))


@seeded
@given(exports, st.data())
def test_lines_dropped_repeated_or_replaced_without_the_key(lines, data):
    places = st.integers(1, len(lines) - 1)
    start, source = data.draw(places), data.draw(places)
    edited = [*lines[:start], *lines[source : source + data.draw(st.integers(0, 2))], *lines[data.draw(places) :]]
    assert (agreed(edited) is None) == (edited == lines)


@seeded
@given(st.booleans(), st.data())
def test_a_forger_changes_a_draw(renumber, data):
    lines = any_export(data)
    draws = [found for kind in second_verifier.DRAWS for found in facts_in(lines, kind) if found[0] > 2]
    version, fact = draws[data.draw(st.integers(0, len(draws) - 1))]
    if renumber:
        fact["draw"] += 1
    elif fact["fact"] == "rolled":
        fact["results"][-1] = (fact["results"][-1] + data.draw(st.integers(1, 5))) % 6
    else:
        pieces = fact.get("pieces") or max(fact["groups"], key=len)
        pieces.append(pieces.pop(data.draw(st.integers(0, len(pieces) - 2))))
    assert agreed(forged(lines)) == version


@seeded
@given(st.integers(0, 1), st.text(max_size=3), st.data())
def test_a_forger_changes_entropy(seat, entropy, data):
    lines = any_export(data)
    [line for line in lines if line.get("topic") == "seat.joined"][seat]["entropy"] = entropy
    assert agreed(forged(lines)) == next(line["version"] for line in lines if line.get("topic") == "match.started")


@seeded
@given(st.sampled_from(["stage", *second_verifier.MAPS]), st.data())
def test_a_forger_changes_a_restored_table(part, data):
    lines = any_export(data)
    restores = [found for found in facts_in(lines, "restored") if found[0] > 2]
    version, fact = restores[data.draw(st.integers(0, len(restores) - 1))]
    if part == "stage":
        fact["stage"] += "?"
    else:
        entries = fact["changed"].setdefault(part, {})
        entry = {"zones": ["extra"], "attributes": {"extra": 1}, "unseen": "extra/0"}.get(part, 99)
        entries[data.draw(st.sampled_from(["extra", *entries]))] = entry
    assert agreed(forged(lines)) == version


@pytest.mark.parametrize("game", GAMES)
def test_a_forger_changes_the_table_that_a_fork_starts_from(game):
    lines = deepcopy(family(game)[1])
    changed = lines[2]["facts"][0]["changed"]
    changed["values"] = changed.get("values", {}) | {"extra": 1}
    # Only the parent's export could show that.
    assert agreed(forged(lines)) is None
    del changed["unseen"]
    assert agreed(forged(lines)) == facts_in(lines, "redealt")[0][0]


@pytest.mark.parametrize(
    ("kind", "change"),
    [("set", {"extra": 0}), ("set", {"fact": "other"}), ("ended", {"scores": [0]}), ("redealt", {"seen": 1})],
)
def test_a_forger_makes_a_malformed_fact(kind, change):
    lines = deepcopy(family("dice")[1])
    version, fact = facts_in(lines, kind)[-1]
    fact |= change
    assert agreed(forged(lines)) == version
