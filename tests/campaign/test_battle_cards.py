import pytest

from starledger.domain.games.sternenkinder.campaign.state import networks
from starledger.domain.games.sternenkinder.campaign.state.heaven import heaven_counter
from tests.campaign.front import FRONT, REAR, all_hit, attack, designs_at, embark, force, front, lines, stance


def duel(card, holder=0, seats=2, **options):
    scene = front(seats, **options).give(holder, card)
    return scene, force(scene, 0, kynzai=1)[0], force(scene, 1, kynzai=1)[0]


def landing(*cards, holder=0):
    scene = front().give(holder, *cards)
    colony = scene.colony(1)
    troops = embark(scene, 0, colony, "infantry")
    return attack(scene, 0, colony, "invade"), colony, troops


@pytest.mark.card("repulsion-field")
def test_the_repulsion_field_lets_a_commander_push_ships():
    scene = front(quick=False).give(0, "repulsion-field")
    force(scene, 0, pirate_fighter=1)
    force(scene, 1, pirate_fighter=1)
    scene.dice(*[1] * 99).jump("battles").order(0, "repulsion-field").submit()
    while not (pushes := [key for key in scene.prompt(0).options if key.startswith("repulse")]):
        scene.answer(0, list(scene.prompt(0).options)[:1])
    assert "Repulsion" in scene.prompt(0).options[pushes[0]].label


@pytest.mark.card("witness-cooperation")
def test_the_witnesses_make_the_enemy_deploy_first_or_let_the_holder_leave():
    def warned(system):
        scene, _, _ = duel("witness-cooperation", holder=1, quick=False)
        networks.change_network(scene.g, 1, system, 1)
        return scene.jump("battles")

    assert lines(warned("a5"), "enters on")[0].startswith("Bo")
    assert lines(warned(REAR).submit(), "enters on")[0].startswith("Ada")
    scene = warned(REAR).order(1, "withdraw").submit()
    assert (designs_at(scene, FRONT, 1), lines(scene, "fires", "destroyed")) == ([], [])


@pytest.mark.card("nameless")
def test_the_nameless_join_any_side_of_any_battle_and_then_leave():
    scene, _, _ = duel("nameless", holder=2, seats=3)
    scene.jump("battles").order(2, "nameless", other=1).submit()
    assert lines(scene, "Bo's Pirate fighter 3 fires")
    assert "pirate-fighter" not in designs_at(scene, FRONT)
    scene, _, _ = landing("nameless", holder=1)
    scene.dice(1).jump("battles").order(1, "nameless", other=1).submit()
    assert lines(scene, "Bo's Infantry 4 fires")


@pytest.mark.card("xolotwa")
def test_xolotwa_voids_one_attack_and_asks_nothing_else():
    scene, _, _ = duel("xolotwa")
    all_hit(scene).jump("battles").order(0, "xolotwa").submit()
    assert scene.prompt(0).kind == "xolotwa"
    scene.answer(0, ["yes"])
    assert (designs_at(scene, FRONT, 0), designs_at(scene, FRONT, 1), scene.stage) == (["kynzai"], [], "politics")


@pytest.mark.card("omnistrike")
def test_the_omnistrike_needs_a_presence_deals_1_hull_and_provokes_heaven():
    scene, _, enemy = duel("omnistrike", holder=2, seats=3)
    assert scene.jump("battles").stage == "politics"
    scene, _, enemy = duel("omnistrike")
    scene.jump("battles").order(0, "omnistrike", unit=enemy).submit()
    assert (designs_at(scene, FRONT, 1), lines(scene, "fires its"), heaven_counter(scene.g)) == ([], [], 1)


@pytest.mark.card("explosive-hull")
def test_an_explosive_hull_takes_the_enemy_with_it():
    scene, own, _ = duel("explosive-hull")
    scene.dice(*[1] * 99).jump("battles").order(0, "explosive-hull", unit=own).submit()
    scene.answer(0, ["pass"])
    scene.answer(0, ["yes"])
    assert designs_at(scene, FRONT) == []


@pytest.mark.card("everstorm-prison")
def test_the_everstorm_strikes_the_defender_and_then_the_attacker():
    scene, colony, _ = landing("everstorm-prison")
    networks.change_network(scene.g, 0, colony, 1)
    scene.dice(*[1] * 99).jump("battles").order(0, "everstorm-prison").submit()
    assert lines(scene, "uses Storm") == [
        "Ada uses Storm prison on Bo's Militia 2.",
        "Ada uses Storm prison on Ada's Infantry 1.",
    ]


@pytest.mark.card("everstorm-prison")
def test_the_storm_eye_picks_the_everstorms_victim():
    scene, colony, _ = landing("everstorm-prison", "treasure-map")
    networks.change_network(stance(scene, 0).g, 0, colony, 1)
    scene.jump("battles").order(0, "everstorm-prison").submit()
    assert scene.prompt(0).kind == "storm_prison"


@pytest.mark.card("crystal-plague")
@pytest.mark.parametrize(("enemy_cards", "rounds"), [((), 3), (("anomalous-patterns",), 1)])
def test_the_crystal_plague_armours_units_until_it_kills_them(enemy_cards, rounds):
    scene, _, troops = landing("crystal-plague")
    scene.give(1, *enemy_cards).dice(*[1, 6, 1] * 3).jump("battles").order(0, "crystal-plague", units=troops).submit()
    assert len(lines(scene, "Battle round")) == len(lines(scene, "Infantry 1 loses 1 armour")) == rounds


@pytest.mark.card("flytrap-virus")
def test_the_flytrap_holds_everyone_until_round_3():
    scene, _, _ = duel("flytrap-virus")
    stance(scene, 1, "doctrine", threshold=100).dice(*[1] * 99).jump("battles").order(0, "flytrap-virus").submit()
    assert len(lines(scene, "Battle round")) == 3


def test_the_hatred_destroys_the_dearest_enemy_unit_unless_its_holder_names_another():
    for named, victim in ((None, "Tank 2"), ("militia", "Militia 3")):
        scene, colony, _ = landing("the-hatred")
        scene.unit(0, "research-ship", colony, parts=["agent"])
        force(scene, 1, colony, tank=1)
        scene.jump("battles")
        if named:
            scene.order(0, "hatred", unit=named)
        assert lines(scene.submit(), "uses Hatred") == [f"Ada uses Hatred on Bo's {victim}."]
