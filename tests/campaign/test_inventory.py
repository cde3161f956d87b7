import ast
import tomllib
from pathlib import Path

import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.game import CAMPAIGN  # noqa: F401

HERE = Path(__file__).parent
INVENTORY = {kind: ids.split() for kind, ids in tomllib.loads((HERE / "inventory.toml").read_text()).items()}


def test_the_inventory_has_359_entries():
    assert len({card for cards in INVENTORY.values() for card in cards}) == 359


@pytest.mark.parametrize("kind", INVENTORY)
def test_every_entry_has_a_definition_with_both_names_and_a_text(kind):
    defined = [card for card in CARDS.values() if card.kind == kind]
    assert sorted(card.id for card in defined) == sorted(INVENTORY[kind])
    assert [card.id for card in defined if not (card.german and card.name and card.text)] == []


def test_every_entry_is_marked_on_a_test():
    calls = (node for path in HERE.rglob("test_*.py") for node in ast.walk(ast.parse(path.read_text())))
    marks = (call for call in calls if isinstance(call, ast.Call) and ast.unparse(call.func) == "pytest.mark.card")
    tested = {argument.value for mark in marks for argument in mark.args if isinstance(argument, ast.Constant)}
    assert tested == {card for cards in INVENTORY.values() for card in cards}
