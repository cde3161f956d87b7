"""Every installed game's board, at every moment of a seeded match."""

import re
from dataclasses import replace

import pytest

from starledger.domain.match.views import view_match
from starledger.services.gateway.pages.boards import draw
from tests.support.matches import GAMES, Sample


@pytest.mark.parametrize("game", GAMES)
def test_a_board_draws_every_view_and_offers_only_the_viewers_options(game, caplog):
    sample, offered = Sample(game, GAMES[game].max_seats, seed=3), 0
    for step in range(150):
        seat = next(iter(sample.match.awaited()), 0)
        views = [sample.view(seat)]
        if step % 10 == 0 or sample.match.has_ended:
            views += [sample.view(None), view_match(sample.game, sample.match, None, sample.position, {}, True)]
        for view in views:
            board, drawn = draw(sample.game, view, view["prompts"])
            marked = set(re.findall(r'data-prompt="([^"]*)" data-option="([^"]*)"', board))
            assert drawn <= marked <= {(p["id"], option["id"]) for p in view["prompts"] for option in p["options"]}
            assert " style=" not in board
            offered += len(marked)
        if sample.match.has_ended:
            break
        sample.step()
    assert not caplog.records
    assert offered or not sample.game.board


def test_a_table_that_its_board_cannot_draw_is_listed_instead(caplog):
    sample = Sample("race")
    view = sample.view(0)
    plain, _ = draw(replace(sample.game, board=None), view, view["prompts"])
    assert len(re.findall("data-option", plain)) == 6
    view["table"]["zones"]["tableau:0"]["pieces"] = ["card-of-older-rules"]
    assert "card of older rules" in draw(sample.game, view, view["prompts"])[0]
    assert "cannot be drawn" in caplog.text
