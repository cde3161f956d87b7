import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules.trade import trade_rate
from starledger.domain.games.sternenkinder.campaign.state import holdings, planets, units
from tests.campaign.planets.colony import Colony


@pytest.mark.card("ukufa-1")
def test_the_poison_takes_more_and_more_levels():
    ukufa = Colony("ukufa", level=4)
    ukufa.station("infantry")
    assert (ukufa.units, ukufa.slots, ukufa.produced(R), ukufa.top_level) == ([], 0, 0, 3)
    assert [ukufa.end_round().level for _ in range(4)] == [4, 3, 1, 0]


@pytest.mark.card("ukufa-1")
def test_platforms_analysis_and_domes():
    ukufa = Colony("ukufa")
    assert not ukufa.can("1a1")
    assert ukufa.jump("politics").do("1a1").jump("orders").slots == 1
    ukufa.build("research")
    assert (ukufa.do("1a2").produced(R), ukufa.spent()) == (5, {M: 3, C: 3, R: -8})
    ukufa.do("1a3").station("infantry")
    assert (ukufa.end_round().get("toxicity"), ukufa.level, ukufa.units, ukufa.cards) == (1, 2, ["infantry"], 2)
    assert (ukufa.act("ukufa-filters").get("toxicity"), ukufa.spent()[M]) == (0, 16)


def adrift(cards=2):
    ukufa = Colony("ukufa", cards, "1a1 1a2 1a3")
    ukufa.build("research", 3)
    return ukufa


@pytest.mark.card("ukufa-2")
@pytest.mark.parametrize(
    ("turbines", "course", "roll", "toxicity", "research"),
    [
        ("", "", 2, 2, 2),
        ("", "", 3, 3, 0),
        ("2a", "", 2, 1, 0),
        ("2a", "research", 2, 2, 2),
        ("2a", "", 4, 2, 2),
        ("2a", "", 5, 3, 0),
    ],
)
def test_the_platforms_drift(turbines, course, roll, toxicity, research):
    ukufa = adrift().put("toxicity", 2)
    if turbines:
        assert ukufa.do(turbines).spent() == {M: 6}
    if course:
        ukufa.act("ukufa-steer", course=course)
    ukufa.dice(roll).end_round()
    assert (ukufa.get("toxicity"), ukufa.stock(0, R) - 50) == (toxicity, research)


@pytest.mark.card("ukufa-2")
def test_more_platforms_and_gas_experiments():
    ukufa = adrift().do("2c")
    assert (ukufa.level, ukufa.slots, ukufa.spent(), ukufa.can("2b1")) == (3, 2, {M: 6, GCAP: 3}, False)
    ukufa.build("research")
    assert trade_rate(ukufa.do("2b1").g, 0, F, R) == 2 != trade_rate(ukufa.g, 1, F, R)


@pytest.mark.card("ukufa-3")
def test_the_cloud_city_controls_its_weather():
    ukufa = adrift(3).complete("2c").put("toxicity", 2)
    ukufa.build("hub")
    ukufa.do("3a").do("3c").dice(6).end_round()
    assert (ukufa.level, ukufa.slots, ukufa.get("toxicity"), ukufa.spent()) == (4, 4, 1, {M: 9, F: 9})


@pytest.mark.card("ukufa-3")
def test_gas_for_another_player_raises_their_colony():
    ukufa = adrift(3).complete("2b1").fund(1, food=3)
    colony, ship = ukufa.colony(1, "heliox"), ukufa.unit(1, "research-ship", ukufa.at)
    assert ukufa.do("3b2").get("toxicity") == 2
    units.move_units(ukufa.g, [ship], ukufa.at, colony)
    ukufa.act("release-gas", 1)
    assert (planets.level(ukufa.g, colony), ukufa.stock(1, F)) == (2, 0)
    assert "terraforming-gas" not in holdings.lying(ukufa.g, ukufa.at)
