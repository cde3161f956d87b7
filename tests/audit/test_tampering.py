"""Whatever is done to an export, `verify` fails and names the first bad event."""

import json
from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from starledger.domain.audit import checkpoints
from starledger.domain.audit.export import NotAnExport
from starledger.domain.audit.signatures import Signer
from starledger.domain.match.chain import canonical, next_link
from tests.support import dice_game
from tests.support.exports import SIGNER, as_text, export_of, facts_in, forged, report_on, verdict
from tests.support.matches import Sample
from tests.support.tampering import exports, honest, tamper

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def first_bad(lines):
    report = report_on(lines)
    assert (report["sound"], report["integrity"], report["result"]) == (False, "failed", None)
    return report["failure"]["version"]


@pytest.mark.parametrize("game", ["dice", "race"])
def test_the_untouched_exports_are_sound(game):
    assert verdict(honest(game)) == (None, "ok", "ok")
    assert report_on(honest(game))["undos"] == 2


@seeded
@given(exports, st.data())
def test_a_changed_value_in_an_event(lines, data):
    version = data.draw(st.integers(1, len(lines) - 2))
    tamper(data, lines[version])
    assert first_bad(lines) == version


@seeded
@given(exports, st.data())
def test_a_changed_value_in_the_head_names_the_last_event(lines, data):
    tamper(data, lines[-1])
    assert first_bad(lines) == len(lines) - 2


@seeded
@given(exports, st.data())
def test_a_changed_value_in_the_header(lines, data):
    tamper(data, lines[0])
    try:
        named = first_bad(lines)
    except NotAnExport:
        named = 1
    assert named == 1


@seeded
@given(exports, st.sampled_from(["drop", "swap", "repeat", "cut", "borrow"]), st.data())
def test_lines_dropped_swapped_repeated_cut_off_or_borrowed(lines, how, data):
    last = len(lines) - 2
    line = data.draw(st.integers(1, last + 1))
    bad = min(line, last)
    match how:
        case "drop":
            del lines[line]
        case "swap":
            other = data.draw(st.integers(1, last + 1).filter(lambda other: other != line))
            lines[line], lines[other], bad = lines[other], lines[line], min(line, other)
        case "repeat":
            lines.insert(line, lines[line])
            bad = min(line + 1, last)
        case "cut":
            del lines[line:]
        case "borrow":
            donor = honest(lines[1]["game"], seed=1)
            lines[line] = donor[-1] if line > last else donor[min(line, len(donor) - 2)]
    assert first_bad(lines) == bad


@seeded
@given(exports, st.data())
def test_with_the_key_no_value_that_the_rules_decide_can_be_changed(lines, data):
    version = data.draw(st.sampled_from([line["version"] for line in lines if "digest" in line]))
    decided = {field: lines[version].pop(field) for field in ("facts", "prompts", "digest")}
    answers = [json.dumps(fact["answer"]) for fact in decided["facts"] if "answer" in fact]
    original = deepcopy(decided)
    tamper(data, decided)
    # Python takes 1 and true for the same, and so would the rules; another answer may be as legal as the first.
    assume(decided != original and all(answer in json.dumps(decided) for answer in answers))
    lines[version] |= decided
    try:
        forgery = forged(lines)
    except TypeError:
        assume(False)
    assert verdict(forgery)[0] == version


def test_changing_one_die_names_its_event_with_the_key_or_without():
    lines = deepcopy(honest())
    version, roll = facts_in(lines, "rolled")[-1]
    roll["results"][0] = (roll["results"][0] + 1) % 6
    assert verdict(lines) == (version, "failed", "unchecked")
    assert report_on(forged(lines), games={})["failure"] == {
        "check": "integrity",
        "version": version,
        "cause": f"its roll is not draw {roll['draw']} of the stream {roll['stream']}",
    }


@pytest.mark.parametrize("how", ["removed", "reordered", "borrowed"])
def test_with_the_key_no_roll_can_be_removed_reordered_or_borrowed(how):
    lines = export_of(Sample("dice").play_until())
    (first_version, first), (second_version, second) = [r for r in facts_in(lines, "rolled") if r[1]["seat"] == 0][:2]
    if how == "removed":
        lines[first_version]["facts"].remove(first)
    elif how == "reordered":
        original = dict(first)
        first.update(draw=second["draw"], results=second["results"])
        second.update(draw=original["draw"], results=original["results"])
    else:
        first.update(facts_in(honest(seed=1), "rolled")[0][1])
    assert verdict(forged(lines), games={})[:2] == (second_version if how == "removed" else first_version, "failed")
    assert verdict(forged(lines))[0] == first_version


def stack_the_deck(lines):
    version, shuffle = facts_in(lines, "shuffled")[0]
    shuffle["pieces"].reverse()
    return version, "shuffle is not draw 0"


def stack_the_deck_in_an_undo(lines):
    version, restored = facts_in(lines, "restored")[0]
    restored["changed"]["zones"] = {"prizes": [f"prize-{n}" for n in range(1, 10)]}
    return version, "a table that this match never had"


def choose_another_seed(lines):
    lines[1]["seed"] = "ab" * 32
    return 1, "not the one that the match was committed to"


def replace_a_seats_entropy(lines):
    lines[2]["entropy"] = "more convenient"
    return 4, "shuffle is not draw 0"


def add_entropy_after_the_start(lines):
    lines.insert(5, lines[2] | {"entropy": "late"})
    return 5, "after the start"


def write_a_number_as_text(lines):
    lines[1]["seats"] = "2"
    return 1, "wrong type"


def start_with_a_seat_empty(lines):
    lines[3:5] = [lines[4] | {"facts": []}]
    return 3, "before every seat has added its entropy"


def invent_a_result_before_the_start(lines):
    ended = facts_in(lines, "ended")[0][1]
    lines[4:-1] = [{"topic": "seat.resigned", "class_version": 1, "at": "", "seat": 1, "bot": None, "facts": [ended]}]
    return 4, "a resignation can only end a running match"


def play_on_after_the_end(lines):
    lines.insert(-1, lines[5])
    return len(lines) - 3, "after the end"


@pytest.mark.parametrize(
    "forgery",
    [
        stack_the_deck,
        stack_the_deck_in_an_undo,
        choose_another_seed,
        replace_a_seats_entropy,
        add_entropy_after_the_start,
        write_a_number_as_text,
        invent_a_result_before_the_start,
        start_with_a_seat_empty,
        play_on_after_the_end,
    ],
)
def test_integrity_catches_a_forger_with_the_key_even_without_the_rules(forgery):
    lines = deepcopy(honest())
    version, cause = forgery(lines)
    failure = report_on(forged(lines), games={})["failure"]
    assert (failure["check"], failure["version"]) == ("integrity", version)
    assert cause in failure["cause"]


def award_points(lines):
    version, ended = facts_in(lines, "ended")[0]
    ended["scores"][0] += 50
    return version


def skip_the_consent(lines):
    version = next(line["version"] for line in lines if line.get("topic") == "undo.voted")
    del lines[version]
    return version


def hide_what_was_seen(lines):
    request = next(line for line in lines if line.get("topic") == "undo.requested")
    request["seen"] = []
    return request["version"]


def answer_for_another_seat(lines):
    lines[5]["seat"] = 1 - lines[5]["seat"]
    return 5


def let_a_bot_join_last(lines):
    lines[3] |= {"player": "bot:1", "bot": "random"}
    return 3


def dodge_the_rules(lines):
    lines[5]["rules_version"] = 7
    return 5


@pytest.mark.parametrize(
    "forgery",
    [award_points, skip_the_consent, hide_what_was_seen, answer_for_another_seat, let_a_bot_join_last, dodge_the_rules],
)
def test_legality_catches_a_forger_with_the_key(forgery):
    lines = deepcopy(honest())
    version = forgery(lines)
    assert verdict(forged(lines)) == (version, "ok", "failed")


def test_without_that_rules_version_legality_is_unchecked_and_integrity_still_is():
    for games in ({}, {"dice": replace(dice_game.GAME, rules_version=2)}):
        report = report_on(honest(), games=games)
        assert (report["sound"], report["integrity"], report["legality"]) == (True, "ok", "unchecked")
        assert report["unchecked_moves"] == sum("digest" in line for line in honest())


def test_a_small_file_cannot_make_the_audit_hash_a_large_table_again_and_again(monkeypatch):
    lines = deepcopy(honest())
    heap = {"fact": "created", "pieces": [f"piece-{n}" for n in range(20_000)], "zone": "box", "seen": 0}
    lines[4]["facts"] += [heap] + [{"fact": "staged", "stage": "bid", "seen": -1}] * 5000
    export = as_text(forged(lines))
    hashed = []

    def counting(value):
        hashed.append(len(text := canonical(value)))
        return text

    monkeypatch.setattr(checkpoints, "canonical", counting)
    assert report_on(export, games={})["events"] > 4
    assert 0 < sum(hashed) < len(export)


def test_a_legal_rewrite_is_caught_by_an_earlier_receipt_or_by_its_key():
    true, rewritten = Sample("dice"), Sample("dice")
    receipts = []
    for sample, die in ((true, "die-0"), (rewritten, "die-1")):
        for seat, answer in ((1, ["die-0"]), (0, [die]), (1, 2)):
            event = sample.answer(sample.prompt_of(seat), answer)
            receipts += [SIGNER.receipt(sample.match, seat, event.command)] if sample is true else []
    export, forgery = export_of(true.play_until()), export_of(rewritten.play_until())

    assert report_on(export, receipts=receipts, keys=[SIGNER.key])["receipts"] == 3
    assert verdict(forgery) == verdict(forgery, receipts=receipts[:1]) == (None, "ok", "ok")
    # The receipt of seat 1 also pins the secret choice that seat 0 had made before.
    failure = report_on(forgery, receipts=receipts[2:])["failure"]
    assert (failure["check"], failure["version"]) == ("receipt", 7)
    outsider = forged(forgery, Signer(bytes(32)))
    assert "not by a key that you gave" in report_on(outsider, keys=[SIGNER.key])["failure"]["cause"]


def test_a_receipt_must_be_genuine_of_this_match_and_within_it():
    sample, other = Sample("dice"), Sample("dice", seed=1)
    receipts = [SIGNER.receipt(s.match, event.seat, event.command) for s in (sample, other) for event in [s.step()]]
    shortened = Sample("dice")
    shortened.referee.resign("player-0")
    late = SIGNER.receipt(sample.match, (event := sample.step()).seat, event.command)
    export = export_of(sample.play_until())
    for lines, receipt, cause in [
        (export, receipts[0] | {"command": "other"}, "signature of the receipt is not valid"),
        (export, receipts[1], "belongs to another match"),
        (export_of(shortened), late, "the export does not have it"),
    ]:
        assert cause in report_on(lines, receipts=[receipt])["failure"]["cause"]


def test_a_seat_cannot_find_a_secret_choice_from_the_links_it_is_given():
    sample = Sample("dice")
    sample.step()
    lines = export_of(sample)
    assert next_link(lines[1]["seed"], lines[4]["link"], lines[5]) == lines[5]["link"]
    assert next_link("11" * 32, lines[4]["link"], lines[5]) != lines[5]["link"]


def test_a_broken_match_can_be_ended_exported_and_audited():
    async def crash(table, options):
        raise KeyError

    broken = replace(dice_game.GAME, stages={**dice_game.GAME.stages, "claim": crash}, score=lambda *_: 1 / 0)
    sample = Sample(broken)
    sample.step()
    sample.referee.resign("player-0")
    assert verdict(export_of(sample), games={"dice": broken}) == (None, "ok", "ok")


def test_the_report_sets_each_seats_dice_against_expectation():
    lines = export_of(Sample("dice", max_rounds=40).play_until())
    for seat, dice in enumerate(report_on(lines)["dice"]):
        faces = [
            index + 1 for _, roll in facts_in(lines, "rolled") if roll["seat"] == seat for index in roll["results"]
        ]
        mean = sum(faces) / len(faces)
        assert (dice["seat"], dice["die"], dice["rolls"], dice["expected_mean"]) == (seat, "d6", len(faces), 3.5)
        assert dice["faces"][5] == {"face": 6, "rolled": faces.count(6), "expected": round(len(faces) / 6, 2)}
        assert dice["deviations"] == pytest.approx((mean - 3.5) / (35 / 12 / len(faces)) ** 0.5, abs=0.01)
    assert seat == 1
