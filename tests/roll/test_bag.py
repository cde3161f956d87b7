"""Explore when the bag runs low."""

import pytest

from starledger.domain.games.roll.layout import FULL_TABLEAU
from starledger.domain.games.roll.tiles import BAG_TILES
from tests.roll.position import Player, alone, start

THREE = "gem-world space-port comet-zone"


@pytest.mark.rule("ROLL-103")
def test_an_empty_bag_is_refilled_with_all_abandoned_tiles():
    ann = alone("explore", explore="white", worlds=THREE, table={"bag": "public-works", "bag_size": 1})
    ann.does("abandon", "gem-world space-port")
    assert (ann.drawn[0], sorted(ann.drawn[1:])) == ("t03", ["t35", "t40"])


@pytest.mark.rule("ROLL-104", "ROLL-105", "ROLL-107", "ROLL-195")
def test_if_a_tile_is_still_owed_everyone_with_three_gives_one_up_in_turn_order():
    scout = Player(explore="white", worlds=THREE)
    rich = Player(developments="public-works space-docks export-duties", developers="red")
    match = start("explore", scout, Player(worlds="spice-world new-vinland"), rich, bag_size=0, first_seat=2)
    ann, bob, cy = match.seats
    ann.does("abandon", "comet-zone", "comet-zone")
    assert match.asked == {2: "give_up"}
    cy.does("space-docks")
    assert match.asked == {0: "give_up"}
    ann.does("space-port")
    assert ann.drawn in (["t18"], ["t40"])
    assert "t18" not in str(match.told(1))
    ann.places_all()
    assert (cy.developments, cy.developers, bob.worlds) == (
        "public-works export-duties",
        "red",
        "spice-world new-vinland",
    )
    assert (match.asked, len(match.pieces("bag"))) == ({}, 1)


@pytest.mark.rule("ROLL-107")
def test_with_an_empty_bag_somebody_has_three_tiles_to_spare():
    for seats in range(2, 6):
        assert len(BAG_TILES) - seats * (FULL_TABLEAU - 1 - 3) >= max(15, 2 * seats + 1)


@pytest.mark.rule("ROLL-106")
def test_the_research_teams_draw_also_refills_the_bag():
    match = start("explore", Player("alien-research-team"), Player(worlds=THREE), bag_size=0)
    match.seats[1].does("space-port")
    assert match.seats[0].drawn == ["t40"]


@pytest.mark.rule("ROLL-96", "ROLL-108", "ROLL-196")
def test_with_fewer_tiles_than_explorers_the_phase_goes_in_turn_order():
    logistics = Player("advanced-logistics", worlds="gem-world")
    match = start("explore", logistics, Player(explore="white white"), Player(explore="red"), bag_size=2, first_seat=2)
    for seat, answer in ((2, "stock"), (0, "done"), (1, "stock"), (1, "stock")):
        assert list(match.asked) == [seat]
        match.seats[seat].does(answer)
    assert not match.asked


@pytest.mark.rule("ROLL-109")
def test_a_scout_that_needs_too_many_tiles_waits_and_then_goes_in_turn_order():
    players = [Player(explore="white white", worlds=THREE), Player(explore="red", worlds="spice-world new-vinland")]
    match = start("explore", *players, Player(explore="blue"), bag_size=4, first_seat=1)
    ann, bob, cy = match.seats
    cy.does("scout")
    ann.does("abandon", THREE)
    bob.does("abandon", "spice-world")
    assert (match.asked, ann.worlds, match.pieces("abandoned")) == ({2: "place"}, THREE, [])
    cy.places_all()
    assert (match.asked, len(bob.drawn), ann.worlds) == ({1: "place"}, 2, THREE)
    bob.places_all()
    assert (len(ann.drawn), ann.worlds) == (4, "")
    assert ann.places_all().asked == "explore"


def test_who_scouts_first_changes_no_draw():
    def draws(order):
        match = start("explore", *[Player(explore="white")] * 3)
        for seat in order:
            match.seats[seat].does("scout")
        return [seat.drawn for seat in match.seats]

    assert draws([0, 1, 2]) == draws([2, 0, 1])
