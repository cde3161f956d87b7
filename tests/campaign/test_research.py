from collections import Counter

import pytest

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.goods import R
from starledger.domain.games.sternenkinder.campaign.rules import research
from starledger.domain.games.sternenkinder.campaign.state import holdings, planets
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS
from starledger.domain.games.sternenkinder.units.parts import HULLS, PARTS, WEAPONS
from tests.campaign.shopping import owned, price, rich


@pytest.mark.rule("SKC-53")
def test_the_seven_fields_and_their_prices():
    assert sorted(map(len, research.fields().values())) == [7, 8, 8, 8, 9, 9, 9]
    prices = Counter(price(rich(), "research", technology=it.id)[R] for it in cards_of_kind("technology"))
    assert prices == {4: 16, 7: 19, 11: 19, 16: 4}


def test_everything_for_sale_is_unlocked_by_exactly_one_technology():
    unlocks = [item for card in cards_of_kind("technology") for item in card.facts["unlocks"]]
    for_sale = {
        it.id for it in (*WEAPONS.values(), *PARTS.values(), *HULLS.values(), *GROUND_UNITS.values()) if it.cost
    }
    unprefixed = {it for it in for_sale if not getattr(GROUND_UNITS.get(it), "prefix", None)}
    advanced = {hull for hull in HULLS if hull.startswith("advanced-")}
    expected = unprefixed - advanced - {"research-ship", "colony-ship", "flood-suit"}
    assert sorted(item for item in unlocks if item not in planets.KINDS) == sorted(expected)


@pytest.mark.rule("SKC-53", "SKC-54")
def test_a_technology_needs_all_its_prerequisites_which_may_be_bought_in_the_same_phase():
    scene = rich("mass-administration").jump("orders")
    assert not {"hypercommunication", "drives-2", "mass-administration"} & set(
        scene.order(0, "research", ask="technology")
    )
    scene.order(0, "research", technology="drives-1").order(0, "research", technology="hypercommunication").submit()
    assert scene.stock(0, R) == 50 - 4 - 11
    assert {"drives-2", "drives-3"} & set(research.researchable(scene.g, 0)) == {"drives-2"}


@pytest.mark.rule("SKC-55", "SKC-56")
def test_the_bonus_goes_to_all_who_buy_in_the_first_round_and_lapses_unless_taken_at_once():
    scene = rich(seats=3).jump("orders")
    scene.order(0, "research", technology="ships-1").order(1, "research", technology="ships-1")
    scene.order(1, "bonus-ships-1", design="corvette").until("orders").order(2, "research", technology="ships-1")
    assert [owned(scene, seat) for seat in range(2)] == [[], ["corvette"]]
    assert "bonus-ships-1" not in scene.menu(0) + scene.menu(2)


@pytest.mark.rule("SKC-56")
def test_a_granted_technology_needs_no_prerequisites_and_leaves_the_bonus_open():
    scene = rich("ships-2")
    research.grant_technology(scene.g, 1, "ships-3")
    assert holdings.holds(scene.g, 1, "ships-3")
    assert "bonus-ships-3" not in scene.menu(1)
    assert "bonus-ships-3" in scene.next_round().jump("orders").order(0, "research", technology="ships-3").menu(0)


@pytest.mark.rule("SKC-130")
def test_each_player_scores_a_whole_field_once_but_not_with_a_borrowed_technology():
    scene = rich("energy-1")
    scene.g.set(research.BORROWED[0], ["energy-1"])
    for seat in (0, 1):
        for technology in research.fields()["weapons"][::-1]:
            if seat or technology != "energy-1":
                research.grant_technology(scene.g, seat, technology)
    assert (scene.points(0), scene.points(1)) == (0, 1)
    scene.jump("orders").order(0, "research", technology="energy-1").submit()
    assert (scene.points(0), len(research.technologies(scene.g, 0)), CARDS["energy-1"].facts["field"]) == (
        1,
        9,
        "weapons",
    )
