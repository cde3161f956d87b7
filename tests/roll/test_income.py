"""The powers that pay at the end of a phase."""

import pytest

from starledger.domain.games.roll.dice import PHASES
from starledger.domain.games.roll.tiles import DEVELOPMENT
from tests.roll.position import Player, alone, start

WORLDS = "gem-world:green space-port:white spice-world comet-zone:green ancient-race:purple"
CITIZENRY = "red red red blue blue purple"
# The phases, credits and VP, for the worlds and the Citizenry above.
INCOME = {
    "technology-unions": ("explore produce", 1, 0),
    "merchant-guild": ("produce", 2, 0),
    "space-tourism": ("ship", 2, 0),
    "galactic-salon": ("ship", 0, 1),
    "galactic-investors": ("develop", 2, 0),
    "robot-surveyors": ("settle", 2, 0),
    "mining-league": ("produce", 1, 0),
    "free-trade-association": ("ship", 2, 0),
    "space-piracy": ("ship", 2, 0),
    "consumer-markets": ("produce", 2, 0),
    "genetics-lab": ("produce", 4, 0),
    "galactic-religion": ("develop", 2, 0),
}


def test_the_table_above_has_every_power():
    assert set(INCOME) == {tile.id for tile in DEVELOPMENT.values() if tile.income}


@pytest.mark.rule("ROLL-66", "ROLL-72", "ROLL-77", "ROLL-78", "ROLL-140", "ROLL-207")
@pytest.mark.parametrize("tile", INCOME)
def test_each_pays_in_its_phases_alone_and_without_workers(tile):
    phases, credits, vp = INCOME[tile]
    for phase in PHASES:
        ann = alone(phase, f"{tile} {WORLDS}", citizenry=CITIZENRY, credits=0)
        assert (ann.credits, ann.chips) == ((credits, vp) if phase in phases else (0, 0))


@pytest.mark.rule("ROLL-73")
def test_a_new_development_pays_in_its_own_phase_and_in_later_ones():
    assert alone("develop produce", developments="galactic-investors merchant-guild", develop="red " * 8).credits == 5


@pytest.mark.rule("ROLL-79", "ROLL-153")
def test_income_follows_the_tasks_and_the_return_of_unused_workers():
    ann = alone("ship", "space-piracy gem-world:red", ship="red red red", citizenry="red", credits=0)
    assert ann.credits == 0
    assert (ann.does("consume-red-from-blue-by-red").credits, ann.cup) == (2, "red red")


@pytest.mark.rule("ROLL-139")
def test_new_goods_count_with_the_old():
    tableau = "consumer-markets mining-league genetics-lab gem-world:green space-port comet-zone"
    assert alone("produce", tableau, produce="green green", credits=0).credits == 2 + 1 + 6


@pytest.mark.rule("ROLL-152")
@pytest.mark.parametrize(
    ("own", "rival", "credits"),
    [("jungle-world distant-world", "comet-zone", 2), ("jungle-world", "distant-world", 1), ("", "comet-zone", 1)],
)
def test_space_tourism_needs_all_the_costliest_worlds_by_printed_cost(own, rival, credits):
    players = Player(f"space-tourism replicant-robots {own}", credits=0), Player(rival), Player()
    assert start("ship", *players).seats[0].credits == credits


def test_technology_unions_pay_nothing_on_a_tie():
    assert start("produce", Player("technology-unions"), Player("space-docks"), Player()).seats[0].credits == 1
