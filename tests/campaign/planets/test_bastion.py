import pytest

from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.rules.paths import Group, strategic_movement
from starledger.domain.games.sternenkinder.campaign.state import (
    holdings,
    outfitting,
    planets,
    routes,
    systems,
    units,
)
from tests.campaign.front import all_hit
from tests.campaign.planets.colony import Colony
from tests.campaign.voyage import move, where


@pytest.mark.card("bastion-1")
@pytest.mark.parametrize(("after", "left"), [("", ([], ["k1"])), ("1a", ([("money", 1)], ["infantry", "k1"]))])
def test_meteorites_destroy_buildings_and_troops_without_bunkers(after, left):
    scene = Colony("bastion")
    if after:
        assert scene.do(after).spent() == {"money": 3}
    scene.build("money")
    scene.station("infantry")
    scene.station("k1")
    assert (scene.end_round().buildings, scene.units) == left
    assert scene.top_level == 1


@pytest.mark.card("bastion-1")
def test_the_falcons_wait_for_a_slot_and_outlast_the_meteorites():
    scene = Colony("bastion")
    scene.build("research")
    scene.jump("politics").do("1b1")
    assert (scene.spent(), scene.buildings) == ({"money": 5}, [("research", 1)])
    assert "delegation" not in scene.menu(0)
    assert scene.end_round().submit().end_round().buildings == [("money", 1)]


@pytest.mark.card("bastion-1")
def test_a_clan_can_permit_the_falcons_and_needs_no_permission_itself():
    scene = Colony("bastion").jump("politics")
    assert "bastion-1-b1-ask" not in scene.menu(0)
    install_government(scene.g, 1, "kleptocracy")
    scene.order(0, "bastion-1-b1-ask", with_exchange="no").submit()
    assert scene.order(1, "grant-permission").submit().buildings == [("money", 1)]
    scene = Colony("bastion").jump("politics")
    install_government(scene.g, 0, "kleptocracy")
    assert (scene.act("bastion-1-b1-permit").buildings, scene.spent()) == ([("money", 1)], {})


@pytest.mark.card("bastion-1")
def test_samples_need_both_weapon_types_and_pay_for_up_to_four_units():
    scene = Colony("bastion")
    scene.station("infantry")
    scene.station("pilum")
    scene.station("research-ship")
    assert not scene.can("1c1")
    scene.station("kynzai")
    assert (scene.do("1c1").income("money"), scene.income("research")) == (6 + 2, 5 + 2)
    scene.station("tank", 5)
    assert scene.income("money") == 6 + 4


@pytest.mark.card("bastion-2")
def test_the_asteroid_strikes_after_three_further_rounds():
    scene = Colony("bastion", 2, after="1a")
    scene.station("infantry")
    scene.station("k1")
    assert scene.end_round(3).get("countdown") == 1
    assert (scene.end_round().owner, scene.units, systems.tile(scene.g, scene.at)) == (None, ["k1"], "asteroids")


@pytest.mark.card("bastion-2")
def test_freight_needs_routes_to_7_food():
    scene = Colony("bastion", 2)
    scene.building(0, "food-building", level=2)
    assert not scene.can("2a")
    scene.g.put(routes.ROUTES[0], scene.at, routes.ROUTE)
    assert scene.do("2a").top_level == 3


@pytest.mark.card("bastion-2")
def test_pilots_are_veterans_everywhere():
    scene = Colony("bastion", 2, after="1b1")
    scene.station("pilum", 3)
    assert not scene.can("2b2")
    scene.station("haradim")
    scene.do("2b2")
    ships = [units.find(scene.g, scene.unit(0, design)) for design in ("fighter", "corvette")]
    assert ["veteran-crew" in units.parts(scene.g, *ship) for ship in ships] == [True, False]
    assert scene.buildings == [("money", 2)]


@pytest.mark.card("bastion-2")
def test_defensive_weapons_are_free_and_meteorite_proof():
    scene = Colony("bastion", 2, after="1c1")
    assert not scene.can("2c2")
    scene.give(0, "missiles-3").do("2c2").end_round()
    assert (scene.units, scene.upkeep("food")) == (["anti-orbital-gun"] * 2, 0)
    assert holdings.holds(scene.g, 0, "invasion-tactics")


@pytest.mark.card("bastion-3")
def test_an_evacuation_moves_levels_and_buildings():
    scene = Colony("bastion", 3, level=3)
    scene.build("money", 2)
    heliox, ocyria = scene.colony(0, "heliox"), scene.colony(0, "ocyria")
    assert ocyria not in scene.order(0, "bastion-3-a", ask="systems")
    scene.do("3a", systems=[scene.home(0), scene.home(0), heliox])
    assert (scene.owner, planets.level(scene.g, scene.home(0)), planets.level(scene.g, heliox)) == (None, 4, 2)
    assert [(it["kind"], it["level"]) for it in planets.in_slots(scene.g, scene.home(0))] == [("money-building", 2)]


@pytest.mark.card("bastion-3")
def test_the_falcons_salvo_counts_keywords_and_stops_the_countdown():
    scene = Colony("bastion", 3, after="1a 1b1 2b2")
    scene.station("pilum", 3)
    scene.station("ballista")
    # Each 6 is two hits, since the launchers are high explosive, and bombers deal double to a megastructure.
    all_hit(scene).take("3b3")
    assert (scene.spent()["money"], scene.buildings) == (-2 * 12, [("money", 3)])
    assert (scene.end_round(4).owner, scene.can("3b3")) == (0, False)


@pytest.mark.card("bastion-3")
def test_a_failed_salvo_can_be_tried_in_the_next_round():
    scene = Colony("bastion", 3, after="1a 1b1 2b2 1c1 2c2")
    scene.station("pilum")
    assert not all_hit(scene).do("3b3").can("3c3")
    scene.submit().jump("orders")
    assert "Ada fires on the asteroid at Bastion (g6): 4 damage, of 8 needed." in scene.log
    assert (scene.done("3b3"), scene.spent().get("money"), scene.can("3b3")) == (False, None, True)


@pytest.mark.card("bastion-3")
def test_falcons_have_another_slot_and_fly_to_planets_and_routes():
    scene = Colony("bastion", 3)
    parts = ["veteran-crew", "thrusters"]
    assert not outfitting.fits(scene.g, 0, "fighter", parts)
    assert outfitting.fits(scene.complete("3b3").g, 0, "fighter", parts)
    route, void = (
        scene.tile(it, "void")
        for it in [it for it in systems.NEIGHBOURS[scene.at] if not systems.tile(scene.g, it)][:2]
    )
    scene.g.put(routes.ROUTES[0], route, routes.ROUTE)
    group = Group(scene.g, 0, scene.at, units.among(scene.g, scene.at, scene.station("pilum")))
    assert sorted(group.destinations()) == sorted([scene.home(0), route])
    assert not group.can_follow([void])
    carrier = scene.unit(0, "ferropolis", route)
    falcon = scene.unit(0, "pilum", route, aboard=carrier)
    assert strategic_movement(scene.g, *units.find(scene.g, falcon)) == 0
    beyond = scene.tile(next(it for it in systems.NEIGHBOURS[route] if not systems.tile(scene.g, it)), "void")
    assert where(move(scene, 0, carrier, beyond), falcon) == beyond


@pytest.mark.card("bastion-3")
def test_the_bastion_fires_with_ships_and_guns_and_cheapens_defences():
    scene = Colony("bastion", 3, after="1a 1c1 2c2")
    scene.station("ballista")
    all_hit(scene).take("3c3")
    assert scene.spent()["money"] == -4 * (2 * 2 + 3 + 3 - 8)
    scene.building(0, "planetary-shield")
    base = scene.upkeep("money")
    scene.unit(0, "nexus")
    assert (base, scene.upkeep("money")) == (Colony("bastion").upkeep("money") + 2, base)
    prices = [scene.price("build", kind="fortress", level=1, system=it)["money"] for it in (scene.at, scene.home(0))]
    assert prices == [3, 6]
    here, away = (scene.price("buy-unit", design="nexus", system=it)["money"] for it in (scene.at, scene.home(0)))
    assert here == away // 2
