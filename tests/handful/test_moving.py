"""The Move action."""

import pytest

from starledger._core import Chance
from starledger.domain.games.handful import layout as on
from starledger.domain.games.handful.galaxy import galaxy_of
from tests.handful.position import Scene, dealt

RICH = ["Antimatter Reactor"] * 3


def fares(scene, origin):
    options = scene.do(f"from-{origin}").prompt_view()["options"]
    return {option["id"]: (option["links"], option["jumps"]) for option in options}


@pytest.mark.rule("HAND-54", "HAND-57", "HAND-89")
def test_fleets_from_several_systems_pay_one_sum_and_enter_one_foreign_system():
    scene = Scene().hold("Basalt", "outpost", 2).hold("Lens", "outpost", 2).hold("Kiln", "outpost").give(*RICH)
    scene.send("Basalt", "Mirage", "f2b0").do("from-lens")
    assert scene.options == ["to-kiln", "to-mirage"]
    scene.do("to-mirage", "f1b0").send("Lens", "Kiln")
    assert scene.prompt.args["cost"] == [2 + 2 + 1, 0, 0, 0]
    assert (scene.do("pay").units(), len(scene.cards()), scene.left) == ({"Kiln": (1, 0), "Mirage": (3, 0)}, 1, 1)


@pytest.mark.rule("HAND-55", "HAND-56")
def test_black_holes_block_and_foreign_systems_stop():
    assert "to-alder" not in fares(Scene().hold("Basalt", fleets=1).give(*RICH), "basalt")
    scene = Scene().hold("Alder", fleets=1).hold("Nadir", "outpost").hold("Opal", fleets=1, seat=1).give(*RICH)
    near, by_nadir = ("flare", "opal", "rift", "nadir"), ("basalt", "calyx", "anvil", "lumen")
    assert fares(scene, "alder") == {f"to-{s}": (1, 0) for s in near} | {f"to-{s}": (2, 0) for s in by_nadir}


@pytest.mark.rule("HAND-58", "HAND-64", "HAND-65")
def test_control_is_judged_as_the_action_began():
    scene = Scene().hold("Lens", fleets=1).hold("Kiln", fleets=1).give(*RICH)
    scene.send("Kiln", "Mirage").move("Lens", "Mirage")
    assert (scene.units(), scene.asked) == ({"Mirage": (2, 0)}, (0, "action"))
    assert "to-lens" not in fares(scene, "mirage")


@pytest.mark.rule("HAND-60", "HAND-48")
def test_star_bases_move_only_with_the_card_and_at_twice_the_cost():
    assert not Scene().hold("Lens", "outpost", bases=1).give(*RICH).offered("from-")
    assert not Scene().hold("Lens", bases=1).having("Star Base Movement").give("Settlers").offered("from-")
    scene = Scene().hold("Lens", "outpost", 1, 1).having("Star Base Movement").give(*RICH).send("Lens", "Jet", "f1b1")
    assert scene.prompt.args["cost"] == [3, 0, 0, 0]
    assert (scene.do("pay").units(), scene.settlements()) == ({"Jet": (1, 1)}, {"Lens": "outpost"})


@pytest.mark.rule("HAND-61", "HAND-62")
def test_a_jump_costs_research_and_is_a_step_like_a_link():
    def start(marker=True):
        scene = Scene().hold("Basalt", "outpost", 1, 1).hold("Mirage", "outpost").hold("Halo", "outpost")
        return scene.set(on.WORMHOLE_MARKER[0], marker).having("Star Base Movement").give(*RICH, "Academy")

    assert not any(name.startswith("jump") for name in fares(start(marker=False), "basalt"))
    offered = fares(start(), "basalt")
    assert (offered["jump-cinder"], offered["jump-delve"], "jump-rowan" in offered) == ((1, 1), (2, 1), False)
    scene = start().send("Basalt", "jump-cinder", "f1b1")
    assert (scene.prompt.args["cost"], scene.do("pay").units()) == ([3, 0, 0, 3], {"Cinder": (1, 1)})
    only_research = Scene().hold("Mirage", fleets=1).set(on.WORMHOLE_MARKER[0], True).give("Deep Scanner")
    assert set(fares(only_research, "mirage").values()) == {(0, 1)}


@pytest.mark.rule("HAND-63")
def test_stealth_passes_through_one_foreign_system_unseen():
    scene = Scene().hold("Nimbus", fleets=1).put(on.ALIEN_DOWN["Isolde"], "7:VP").having("Stealth Technology")
    assert fares(scene.give(*RICH), "nimbus") == {"to-isolde": (1, 0), "to-pallas": (2, 0)}
    scene.do("to-pallas", "pay")
    assert (scene.get(on.BATTLE)["system"], scene.names(on.ALIEN_UP["Isolde"])) == ("Pallas", [])


@pytest.mark.rule("HAND-59")
def test_the_routes_are_the_cheapest_of_all_legal_paths():
    luck = Chance(b"routes").stream("cases", 0)
    for case in range(40):
        galaxy = galaxy_of(dealt(seed=case % 4).table)
        origin, *own = [list(galaxy.space)[index] for index in luck.sample(36, 9)]
        stealth, wormholes, paths = case % 2, case % 3 > 0, [((origin,), 0, 0)]
        for path, links, jumps in paths:
            if sum(system not in own for system in path[1:]) <= stealth:
                steps = [(other, 1, 0) for other in galaxy.neighbours[path[-1]]]
                steps += [(other, 0, 1) for other in galaxy.wormholes if wormholes and path[-1] in galaxy.wormholes]
                paths += [((*path, other), links + a, jumps + b) for other, a, b in steps if other not in path]
        costs = {(path[-1], links, jumps) for path, links, jumps in paths[1:]}
        cheapest = [
            c for c in costs if not any(o != c and o[0] == c[0] and o[1] <= c[1] and o[2] <= c[2] for o in costs)
        ]
        routes = galaxy.routes(origin, own, stealth=bool(stealth), wormholes=wormholes)
        assert set(routes) <= set(paths)
        assert sorted((path[-1], links, jumps) for path, links, jumps in routes) == sorted(cheapest)
