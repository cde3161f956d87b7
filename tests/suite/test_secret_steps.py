"""Clients hide the length of a secret choice only if the game's `secret_steps` names each of its steps."""

import pytest

from tests.support.matches import GAMES, Sample, variants
from tests.support.sampling import sampling_of

ANSWERS = 150


def steps_in_a_row(sample):
    """The kinds of two prompts, wherever an answer behind a screen leads straight to another behind it."""
    for _ in range(ANSWERS):
        if sample.match.has_ended:
            return
        before = sample.prompts
        event = sample.step()
        answered = before[event.prompt]
        moved_on = any(fact["fact"] in ("unsealed", "staged") for fact in event.facts)
        screen_stays_up = sample.position.screened and not moved_on
        for name, prompt in sample.prompts.items():
            if screen_stays_up and name not in before and prompt.seat == answered.seat:
                yield answered.kind, prompt.kind


@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"dice"}))
def test_every_step_of_a_choice_behind_a_screen_is_declared(game):
    game = GAMES[game]
    found = set()
    first, *_, last = variants(game)
    for seed, (seats, options) in enumerate((first, last)):
        sample = Sample(game, seats, seed, bot_percent=sampling_of(game).bot_percent // 2, **options)
        found.update(*steps_in_a_row(sample))
    assert found <= set(game.secret_steps)
    assert bool(found) == bool(game.secret_steps)
