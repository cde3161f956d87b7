"""What every game must do, checked with seeded random play. `make soak` runs it on 1,000 matches a game."""

import os
from collections import Counter

import orjson
import pytest

from starledger._core import Chance
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.views import view_table
from starledger.domain.match.aggregate import Snapshot, project
from starledger.domain.match.play import Play, key_of
from tests.support.exports import export_of, verdict
from tests.support.matches import GAMES, NAMES, Sample, any_answer, stored_and_read, variants
from tests.support.twins import answer_whole, twin_of

# Random play makes some games very long. Their quick sample is these seeds, one for each number of seats.
FEW_SEEDS = {"roll": (0, 5, 10, 15), "starfarers": range(4)}
# Others it does not end for thousands of moves, so they are cut short.
FEW_ROUNDS = {"starfarers": int(os.environ.get("SUITE_ROUNDS", 5))}


def cases():
    for game in GAMES.values():
        kinds, wanted = list(variants(game)), os.environ.get("SUITE_MATCHES")
        for seed in range(int(wanted)) if wanted else FEW_SEEDS.get(game.id, range(len(kinds) * 2)):
            seats, options = kinds[seed % len(kinds)]
            label = "-".join([game.id, str(seats), *(name for name, on in options.items() if on), f"seed{seed}"])
            limit = {"max_rounds": FEW_ROUNDS[game.id]} if game.id in FEW_ROUNDS else {}
            yield pytest.param(game, seats, options | limit, seed, id=label)


every_case = pytest.mark.parametrize(("game", "seats", "options", "seed"), list(cases()))


@every_case
def test_a_match_always_asks_or_has_a_result_and_conserves_its_pieces(game, seats, options, seed):
    sample = Sample(game, seats, seed, skip_forced={seed % 5}, **options)
    supply, event = Counter(), sample.events[-1]
    while True:
        for fact in event.facts:
            supply.update(dict.fromkeys(fact.get("pieces", []), {"created": 1, "destroyed": -1}.get(fact["fact"], 0)))
        assert Counter(piece for zone in sample.position.zones.values() for piece in zone) == supply
        assert set(supply.values()) <= {0, 1}
        assert bool(sample.view(None)["waiting_for"]) != bool(sample.match.result)
        if sample.match.has_ended:
            break
        event = sample.step()
    assert len(sample.match.result["scores"]) == seats


@every_case
def test_folding_snapshots_and_the_rules_agree_at_every_version(game, seats, options, seed):
    sample = Sample(game, seats, seed, **options)
    folded = project(None, map(stored_and_read, sample.events))
    restored = stored_and_read(Snapshot.take(folded)).state
    while not sample.match.has_ended:
        rerun = Play.resume(game, restored)
        assert sample.position == folded.position() == restored.position() == rerun.position
        assert sample.position.before(0) == restored.position().before(0)
        assert list(rerun.prompts) == list(sample.prompts)
        event = stored_and_read(sample.step())
        folded.apply(event)
        restored = project(None, [stored_and_read(Snapshot.take(restored)), event])
    assert sample.match == folded == restored


@every_case
def test_what_a_viewer_may_not_know_changes_nothing_that_they_are_sent(game, seats, options, seed):
    viewer = [None, *range(seats)][seed % (seats + 1)]
    whole = Sample(game, seats, seed, **options)
    start = whole.match.version
    while not whole.match.has_ended:
        answer_whole(whole)
    length = (seed * 37 + 5) % (whole.match.version // 2)

    def sent(sample):
        return orjson.dumps([sample.view(viewer), sample.event_view(viewer, sample.events[-1])])

    # Late in a long match there may be no two unseen pieces left to swap, so an earlier moment is tried too.
    for stop in (start + length, start + length // 4):
        original = Sample(game, seats, seed, **options)
        seen, twin_seen = [sent(original)], []
        while original.match.version < stop:
            answer_whole(original)
            seen.append(sent(original))
        twin = twin_of(original, viewer, after_each=lambda twin, into=twin_seen: into.append(sent(twin)))
        assert twin_seen == seen
        if twin.position != original.position:
            break
    # Outside its muster, the Distant War hides nothing that could differ.
    assert twin.position != original.position or game.id == "distant-war"
    assert not any(b"#" in message or original.match.created.seed.encode() in message for message in seen)


@every_case
def test_the_order_in_which_seats_answer_changes_nothing(game, seats, options, seed):
    def checkpoints(order):
        chance = Chance(str(seed).encode())
        run, positions = Run(Rules(game, game.check_options(seats, options), seats, chance)), []
        run.take_facts()
        luck = [chance.stream("answers", seat) for seat in range(seats)]
        while run.outcome is None:
            prompt = order([prompt for prompt in run.prompts.values() if prompt.blocking])
            run.answer(prompt.key, any_answer(luck[prompt.seat], prompt))
            if any(fact["fact"] == "staged" for fact in run.take_facts()):
                positions.append(run.table.position.copy())
        return positions, run.table.position, run.outcome

    in_seat_order = checkpoints(lambda prompts: min(prompts, key=lambda prompt: prompt.seat))
    assert checkpoints(lambda prompts: max(prompts, key=lambda prompt: prompt.seat)) == in_seat_order
    assert checkpoints(lambda prompts: prompts[0]) == in_seat_order


@every_case
def test_every_prompt_and_table_can_be_put_into_words(game, seats, options, seed):
    sample = Sample(game, seats, seed, **options)
    while not sample.match.has_ended:
        event = sample.step()
        view = sample.view(event.seat)
        assert all(prompt["text"] and all(o["label"] for o in prompt["options"]) for prompt in view["prompts"])
        assert game.panels(view["table"], event.seat, NAMES[:seats])
        for viewer in (None, event.seat):
            told = sample.event_view(viewer, event)
            # Worded again here, since a view passes over a fact that cannot be worded.
            assert set(filter(None, (game.word_fact(fact, NAMES) for fact in told["facts"]))) <= set(told["log"])
    assert "Final score: Ada" in sample.event_view(None, event)["log"][-1]


@every_case
def test_undo_and_then_the_same_answers_give_the_same_table_and_the_export_verifies(game, seats, options, seed):
    sample = Sample(game, seats, seed, skip_forced={seed % 5}, **options)
    while not sample.match.has_ended:
        keep, before = sample.match.version, sample.position.copy()
        commands = [sample.step() for _ in range(1 + sample.luck.below(4)) if not sample.match.has_ended]
        # Each undo reads the whole log, so they get rarer in a long match.
        if sample.match.has_ended or sample.luck.below(3 if keep < 150 else 60):
            continue
        after = sample.position.copy()
        sample.undo_with_consent(commands[0].seat, keep)
        assert sample.position == sample.match.position() == before
        for command in commands:
            prompt = next(name for name in sample.prompts if key_of(name) == key_of(command.prompt))
            sample.answer(prompt, command.facts[0]["answer"])
        assert sample.position == after
        if sample.luck.below(2):
            sample.undo_with_consent(commands[0].seat)
    assert verdict(export_of(sample)) == (None, "ok", "ok")


@every_case
def test_a_fork_shows_each_seat_what_it_saw_then_and_plays_to_an_export_that_verifies(game, seats, options, seed):
    parent = Sample(game, seats, seed, skip_forced={seed % 5}, **options).play_until()
    start = seats + 2
    at = start + parent.luck.below(parent.match.version - start)
    fork = parent.fork(at, seed + 10_000)
    then = Play.resume(game, parent.at(at))
    for seat in (None, *range(seats)):
        assert fork.view(seat)["table"] == view_table(then.position, game.layout, seat)
    assert list(map(key_of, fork.prompts)) == list(map(key_of, then.prompts))
    first = fork.step()
    if not fork.match.has_ended:
        fork.undo_with_consent(first.seat)
    fork.reload()
    assert verdict(export_of(fork.play_until())) == (None, "ok", "ok")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_max_rounds_scores_the_match_as_it_stands(game):
    short = Sample(game, game.min_seats, max_rounds=1).play_until()
    assert short.match.status == "finished"
    assert short.match.version < Sample(game, game.min_seats).play_until().match.version / 2
