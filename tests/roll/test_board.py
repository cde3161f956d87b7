"""The board's markup. tests/browser/test_roll.py plays on it."""

from starledger.domain.games.roll import GAME
from starledger.domain.kernel.views import view_table
from starledger.services.gateway.pages.boards import draw
from tests.support.matches import Sample

ON_THE_BOARD = {"start", "abandon", "place", "spend", "rehire", "remove", "produce", "ship", "recruit", "recall"}


def drawing(view):
    board, drawn = draw(GAME, view, view["prompts"])
    # A drawing that fails gives way to the plain listing.
    assert '<div class="roll tableaus">' in board
    return board, {option for _, option in drawn}


def test_every_choice_of_a_die_or_a_tile_is_made_on_the_board():
    kinds, sample = set(), Sample("roll", 4, 0)
    while not sample.match.has_ended:
        for prompt in [prompt for prompt in sample.prompts.values() if prompt.kind not in kinds]:
            kinds.add(prompt.kind)
            _, drawn = drawing(sample.view(prompt.seat))
            wanted = {
                option
                for option in prompt.options
                if prompt.kind in {*ON_THE_BOARD, "give_up"} and "on-top" not in option
            }
            assert drawn == wanted
        sample.step()
    assert kinds >= ON_THE_BOARD


def test_a_spectator_sees_backs_where_the_open_table_has_tiles():
    sample = Sample("roll", 2, 3).play_until(lambda sample: len(sample.position.zones.get("stack:0@settle", ())) > 2)
    view = sample.view(None)
    assert "more, face down" in drawing(view)[0]
    board, _ = drawing(view | {"table": view_table(sample.position, GAME.layout, None, all_open=True)})
    assert ("more, face down" in board, "No. 3 in the stack" in board) == (False, True)
