"""The dice and tiles, against the counts in the rulebook."""

from collections import Counter

import pytest

from starledger.domain.games.roll import GAME
from starledger.domain.games.roll.dice import KINDS, PHASES
from starledger.domain.games.roll.tiles import BAG_TILES, DEVELOPMENT, FACTIONS, HOME_WORLDS, SIDE, WORLD
from starledger.domain.refusal import Refusal
from tests.roll.position import Match, alone


@pytest.mark.rule("ROLL-01")
def test_two_to_five_can_play():
    assert [len(Match(seats).asked) for seats in (2, 3, 4, 5)] == [2, 3, 4, 5]
    for seats in (1, 6):
        with pytest.raises(Refusal, match="2 to 5 seats"):
            GAME.check_options(seats, {})


@pytest.mark.rule("ROLL-02", "ROLL-06")
def test_the_box_has_111_dice_whose_faces_are_the_five_phases_and_wilds():
    assert PHASES == ("explore", "develop", "settle", "produce", "ship")
    assert {c: (kind.count, *map(kind.faces.count, (*PHASES, "wild"))) for c, kind in KINDS.items()} == {
        "white": (25, 2, 1, 1, 1, 1, 0),
        "red": (22, 1, 2, 2, 0, 0, 1),
        "purple": (9, 1, 1, 0, 0, 3, 1),
        "blue": (20, 1, 0, 0, 2, 2, 1),
        "brown": (14, 1, 2, 0, 1, 1, 1),
        "green": (12, 1, 0, 2, 1, 0, 2),
        "yellow": (9, 0, 1, 1, 1, 0, 3),
    }


@pytest.mark.rule("ROLL-03")
def test_each_die_is_rolled_with_the_faces_of_its_colour():
    match = alone("assign", cup=" ".join([*KINDS, *KINDS])).match
    rolls = {f["die"]: (tuple(f["faces"]), len(f["results"])) for f in match.facts("rolled") if f["seat"] == 0}
    assert rolls == {colour: (kind.faces, 2) for colour, kind in KINDS.items()}


@pytest.mark.rule("ROLL-04", "ROLL-05")
def test_the_tiles_are_spread_over_the_costs_as_the_rulebook_lists_them():
    assert (len(BAG_TILES), len(FACTIONS), len(HOME_WORLDS)) == (55, 9, 9)
    assert len(SIDE) == len(DEVELOPMENT) + len(WORLD) == 137
    counts = Counter((WORLD[tile].colour, WORLD[tile].cost) for tile in BAG_TILES)
    for tile in map(DEVELOPMENT.get, BAG_TILES):
        counts["reassign" if tile.reassigning else "at once" if tile.effect.remove else "other", tile.cost] += 1
    assert {group: [counts[group, cost] for cost in range(1, 7)] for group, _ in counts} == {
        "blue": [5, 6, 4, 0, 0, 0],
        "brown": [0, 5, 6, 2, 0, 0],
        "green": [0, 0, 3, 4, 2, 0],
        "yellow": [0, 0, 0, 2, 2, 3],
        "gray": [2, 3, 2, 2, 1, 1],
        "reassign": [4, 5, 6, 1, 1, 1],
        "other": [5, 5, 8, 3, 4, 9],
        "at once": [0, 0, 1, 2, 0, 0],
    }


@pytest.mark.rule("ROLL-131")
def test_five_players_cannot_use_up_any_colour():
    def given(colour, *sides):
        return sum([*s.effect.cup, *s.effect.citizenry, *s.effect.good].count(colour) for s in sides if s)

    for colour, kind in KINDS.items():
        factions = sorted(given(colour, WORLD.get(first), WORLD[second]) for first, second in FACTIONS.items())
        homes = sorted(given(colour, WORLD[home]) for home in HOME_WORLDS)
        built = sum(max(given(colour, DEVELOPMENT[tile]), given(colour, WORLD[tile])) for tile in BAG_TILES)
        assert 25 * (colour == "white") + sum(factions[-5:]) + sum(homes[-5:]) + built <= kind.count


@pytest.mark.rule("ROLL-131")
def test_a_missing_die_is_a_fault_of_the_engine():
    with pytest.raises(RuntimeError, match="no purple die"):
        alone("settle", worlds="trading-world", settle="red red red", cup="purple " * 9, table={"first_seat": 1})
