"""The worked opening, which was first played on paper: no events, bonuses or investors."""

import pytest

from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES
from starledger.domain.games.sternenkinder.campaign.state import ledger, systems
from tests.campaign.scene import Scene


def accounts(scene):
    return [scene.stock(0, resource) for resource in RESOURCES]


def research(scene, *technologies):
    for technology in technologies:
        scene.order(0, "research", technology=technology)


@pytest.mark.rule("SKC-25", "SKC-26", "SKC-28", "SKC-30")
def test_the_first_four_rounds_add_up_as_on_paper():
    scene = Scene()
    home, way = scene.home(0), scene.tile(scene.near(0), "void")
    heliox = scene.tile(next(it for it in systems.NEIGHBOURS[way] if systems.ring(it) == 2), "heliox")

    assert accounts(scene.until("orders")) == [9, 9, 9, 8]
    research(scene, "political-philosophy", "drives-1")
    scene.order(0, "build", kind="food-building").order(0, "build", kind="research-building")
    assert (accounts(scene.next_round()), scene.stock(0, GCAP)) == ([9, 3, 1, 8], 0)

    assert accounts(scene.order(0, "adopt-government", government="democracy").until("orders")) == [13, 8, 7, 6]
    scene.order(0, "buy-unit", design="colony-ship", spare=1)
    research(scene, "refineries")
    scene.order(0, "move", ships="colony-ship-a5", system=way)
    assert accounts(scene.next_round()) == [13, 4, 3, 6]

    assert accounts(scene.order(0, "adopt-policy", policy="just-constitution").until("orders")) == [17, 8, 9, 5]
    scene.order(0, "upgrade", building="food-building-a3").order(0, "build", kind="route", system=way)
    research(scene, "ships-1", "energy-1")
    scene.order(0, "install", design="corvette", part="light-cannon")
    scene.order(0, "buy-unit", design="corvette").order(0, "buy-unit", design="corvette")
    scene.order(0, "move", ships="colony-ship-a5", system=heliox, task="settle")
    assert (accounts(scene.next_round()), scene.stock(0, GCAP)) == ([6, 5, 1, 5], 0)

    assert accounts(scene.until("orders")) == [11, 12, 8, 11]
    scene.order(0, "raise-level", system=heliox).order(0, "build", kind="route", system=heliox)
    scene.order(0, "build", kind="culture-building", level=1, system=home)
    research(scene, "economic-hub")
    assert (accounts(scene.next_round()), scene.stock(0, GCAP)) == ([8, 1, 1, 11], 0)

    income, upkeep = ledger.income(scene.g, 0), ledger.upkeep(scene.g, 0)
    assert [income[resource] - upkeep[resource] for resource in RESOURCES] == [7, 6, 7, 9]
