"""What a fork keeps, and what it deals anew."""

from dataclasses import replace

import pytest

from starledger.domain.refusal import Refusal
from tests.support import dice_game
from tests.support.exports import export_of, report_on, verdict
from tests.support.matches import Sample


def test_what_nobody_had_seen_is_reshuffled_and_all_else_stays():
    parent = Sample("race").play_until(
        lambda s: s.match.version > 30 and any("good@" in key for key in s.position.zones)
    )
    at, then = parent.match.version, parent.position.copy().zones
    parent.play_until()
    one, other = (parent.fork(at, seed).position.zones for seed in (1, 2))

    assert then["deck"] != one["deck"] != other["deck"]
    for key in ("hand:0", "hand:1", "tableau:0", "tableau:1"):
        assert one.get(key) == then.get(key)
    assert {key: len(zone) for key, zone in one.items()} == {key: len(zone) for key, zone in then.items()}
    assert sorted(piece for zone in one.values() for piece in zone) == sorted(p for zone in then.values() for p in zone)
    assert set(parent.at(at).position().unseen) >= set(one["discard"]) - set(then["discard"])


def test_a_peeked_piece_stays_and_coming_rolls_are_new():
    parent = Sample("dice", max_rounds=9).play_to_stage("claim")
    at, (leader,) = parent.match.version, parent.view(None)["waiting_for"]
    top = parent.position.zones["prizes"][-1]
    parent.play_until()
    forks = [parent.fork(at, seed) for seed in range(1, 7)]
    assert {fork.position.zones["prizes"][-1] for fork in forks} == {top}
    assert len({str(fork.answer(fork.prompt_of(leader), ["roll"]).facts[1]["results"]) for fork in forks}) > 1


def test_a_fork_of_a_fork_in_the_same_stage_keeps_the_dice_already_rolled():
    parent = Sample("dice")
    dice = parent.view(0)["table"]["values"]
    child = parent.play_until().fork(4, seed=1)
    child.answer(child.prompt_of(1))
    at = child.match.version
    grandchild = child.play_until().fork(at, seed=2)
    grandchild.undo(grandchild.step().seat)
    grandchild.reload()
    assert grandchild.view(0)["table"]["values"] == dice
    report = report_on(export_of(grandchild.play_until()))
    assert (report["failure"], report["legality"]) == (None, "ok")
    assert report["fork_of"] == {"match": str(child.match.id), "version": at, "link": child.events[at - 1].link}


def test_under_rules_that_changed_the_stage_a_fork_begins_it_again_with_a_new_deal():
    async def claim(table, options):
        table.add(dice_game.POINTS[0], 1)
        return await dice_game.claim(table, options)

    newer = replace(dice_game.GAME, rules_version=2, stages={**dice_game.GAME.stages, "claim": claim})
    parent = Sample("dice").play_to_stage("claim")
    at, prizes = parent.match.version, parent.position.zones["prizes"].copy()
    fork = parent.play_until().fork(at, seed=1, game=newer)
    assert (fork.position.values["points:0"], fork.position.stage) == (1, "claim")
    assert fork.position.zones["prizes"] != prizes
    assert verdict(export_of(fork.play_until()), games={"dice": newer}) == (None, "ok", "ok")


def test_only_a_version_at_which_the_match_ran_can_be_forked():
    parent = Sample("dice").play_until()
    for at, status in ((2, "open"), (parent.match.version, "finished")):
        with pytest.raises(Refusal, match=f"At version {at} the match was {status}"):
            parent.fork(at, seed=1)
