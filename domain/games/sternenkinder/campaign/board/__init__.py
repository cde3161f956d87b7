"""The campaign in the browser."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from starledger.domain.games.sternenkinder import battlefield
from starledger.domain.games.sternenkinder.campaign.board.battles import battles
from starledger.domain.games.sternenkinder.campaign.board.empires import drawing_board, standing, tree
from starledger.domain.games.sternenkinder.campaign.board.star_map import star_map
from starledger.domain.games.sternenkinder.campaign.core.actions import ACTIONS
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import FACE_DOWN, NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.orders import first_choices
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.rules import advisers
from starledger.domain.games.sternenkinder.campaign.rules.black_market import DISPLAY
from starledger.domain.games.sternenkinder.campaign.rules.voting import MOTIONS
from starledger.domain.games.sternenkinder.campaign.state import decks, heaven, holdings, laws, planets, systems
from starledger.domain.games.sternenkinder.campaign.wording import sheets
from starledger.domain.games.sternenkinder.campaign.wording.terms import Names, term
from starledger.domain.kernel import Board, PromptView, TableView
from starledger.domain.kernel.board_parts import maps

STEPS = {"politics": "Politics", "answers": "Answers", "orders": "Economy and orders", "encounters": "Encounters"}
# The actions that can be begun on the board, by a click on their first detail.
_ON_THE_BOARD = ("move", "research", "install", "remove-part", "buy-unit", "propose-law")


def _shortcuts(g: Galaxy, seat: int | None, prompt: PromptView | None) -> dict[tuple[str, str], dict[str, Any]]:
    if prompt is None or seat is None or prompt["kind"] != "order":
        return {}
    return {
        (action, value): {"prompt": prompt["id"], "answers": [[action], [value]]}
        for action in (option["id"] for option in prompt["options"] if option["id"] in _ON_THE_BOARD)
        for value in first_choices(g, seat, ACTIONS[action])
    }


def _council(g: Galaxy, seat: int | None, names: Names) -> dict[str, Any]:
    hand = [] if seat is None else [*laws.hand(g, seat), *g.get(laws.SPECIAL_LAWS[seat])]
    return {
        "laws": [(sheets.face(it, Use(g, NEUTRAL, it)), holdings.in_force(g, it)) for it in laws.active_laws(g)],
        "motions": [
            (names[it["proposer"]], term("motion", {"law": it["law"], **it["targets"]}, names), sheets.face(it["law"]))
            for it in g.get(MOTIONS)
        ],
        "hand": [(card, sheets.face(card)) for card in hand if card != FACE_DOWN],
        "heaven": heaven.heaven_counter(g),
        "relations": list(sheets.relation_lines(g, names)),
        "market": [sheets.face(card) for card in g.get(DISPLAY)],
    }


def _picture(table: TableView, seat: int | None, names: Names, prompts: Sequence[PromptView]) -> dict[str, Any]:
    """With the orders given so far already carried out, as far as they can be foreseen."""
    prompt = next((prompt for prompt in prompts if "draft" in prompt["args"]), None)
    g = Galaxy.seen(table, prompt["args"]["draft"] if prompt else None)
    playing = seat if seat in g.players else None
    orders = prompt["args"]["orders"] if prompt else sheets.submitted(g, seat, table["stage"])
    secret = [] if playing is None else decks.cards_in(g, advisers.SELECTED[playing])
    unowned = (it for it in systems.revealed(g) if planets.owner(g, it) is None)
    return {
        "round": g.round,
        "last_round": g.option("max_rounds"),
        "goal": HOUSE["victory"]["points"],
        "orders": sheets.order_texts(g, orders, names),
        "planning": prompt is not None,
        "shortcuts": _shortcuts(g, playing, prompt),
        "battles": battles(g, seat, names, prompt),
        "map": star_map(g, names),
        "players": [standing(g, other, names) for other in g.players],
        "out": [other for other in g.seats if other not in g.players],
        "selected": [sheets.face(card) for card in secret],
        "tree": tree(g, playing),
        "prices": HOUSE["research"]["prices"],
        "blueprints": [] if playing is None else drawing_board(g, playing),
        "council": _council(g, playing, names),
        "lying": [(sheets.place(g, it), faces) for it in unowned if (faces := sheets.cards_lying(g, it))],
    }


def _context(table: TableView, seat: int | None, names: Names) -> Mapping[str, Any]:
    return {"picture": partial(_picture, table, seat, names), "STEPS": STEPS, **battlefield.TOOLS}


BOARD = Board(__name__, _context, shares=[battlefield.__name__, maps.__name__])
