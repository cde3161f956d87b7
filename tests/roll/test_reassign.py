"""The Reassign powers of tiles."""

from itertools import permutations, product

import pytest

from starledger.domain.games.roll.dice import COLOURS, PHASES
from starledger.domain.games.roll.tiles import DEVELOPMENT
from tests.roll.position import Player, alone, reveal, start

ROLL = "white:explore white:explore white:ship red:develop red:explore purple:ship blue:produce brown:ship green:settle"
DICE = [tuple(die.split(":")) for die in f"{ROLL} yellow:settle".split()]
ANY = " ".join(PHASES)

# How many it moves, of which colours, from where and to where, when Produce is selected.
POWERS = {
    "diversification": (1, "white", "explore", ANY),
    "hydroponics-guild": (1, "blue green", ANY, ANY),
    "space-mercenaries": (1, "red brown", ANY, ANY),
    "colonial-affinity": (1, "", ANY, "settle"),
    "local-subsidies": (1, "white", ANY, ANY),
    "operations-affinity": (1, "", ANY, "explore produce"),
    "shipping-affinity": (1, "", ANY, "ship"),
    "technology-affinity": (1, "", ANY, "develop"),
    "executive-power": (2, "", "explore settle ship", "produce"),
    "galactic-influence": (1, "", ANY, ANY),
    "homeworld-patriotism": (2, "white", ANY, "produce"),
    "isolation-policy": (2, "", "explore", ANY),
    "mad-scientists": (1, "", ANY, ANY),
    "propaganda-campaign": (2, "", ANY, "produce"),
    "nanotechnology": (2, "", ANY, ANY),
    "system-diversification": (2, "red purple blue brown green yellow", ANY, ANY),
}


def selecting(tableau, roll, phase="produce"):
    """Ann has selected the phase with one more die."""
    return alone("assign", tableau, roll=f"{roll} yellow:develop").does(f"{phase}-with-yellow-develop")


def test_the_table_above_has_every_power():
    assert set(POWERS) == {tile.id for tile in DEVELOPMENT.values() if tile.reassign}


@pytest.mark.rule("ROLL-39", "ROLL-41", "ROLL-49")
@pytest.mark.parametrize("tile", POWERS)
def test_each_power_moves_what_it_names_once_a_round(tile):
    most, colours, sources, targets = POWERS[tile]
    ann = selecting(tile, f"{ROLL} yellow:settle")
    assert "done" in ann.options
    assert ann.offered(tile) == {
        f"{colour}-{source}-to-{to}"
        for (colour, source), to in product(DICE, targets.split())
        if colour in (colours.split() or COLOURS) and source in sources.split() and to != source
    }
    for _ in range(most):
        step = next(option for option in ann.prompt["options"] if option.get("power") == tile)
        before = ann.columns.get(step["to"], "").split()
        assert ann.does(step["id"]).columns[step["to"]].split() == sorted([*before, step["colour"]])
    assert not ann.offered(tile)
    assert reveal(ann).match.value("active") == ["explore", "produce"]


@pytest.mark.rule("ROLL-45")
def test_two_workers_may_go_to_different_columns_but_one_cannot_go_twice():
    ann = selecting("nanotechnology", "white:ship blue:ship").does("nanotechnology-white-ship-to-settle")
    assert "done" in ann.options
    assert not ann.offered("nanotechnology-white")
    assert ann.does("nanotechnology-blue-ship-to-develop").columns == {"develop": "blue", "settle": "white"}


@pytest.mark.rule("ROLL-46")
def test_executive_power_moves_exactly_two_of_one_column():
    ann = selecting("executive-power", "white:ship blue:ship red:settle green:settle brown:develop")
    assert not ann.offered("executive-power-brown")
    assert ann.does("executive-power-white-ship-to-produce").options == ["executive-power-blue-ship-to-produce"]


@pytest.mark.rule("ROLL-47", "ROLL-48")
def test_a_placed_wild_and_a_moved_worker_count_by_the_column_that_they_are_in():
    ann = selecting("isolation-policy operations-affinity", "red:wild white:ship").does("red-wild-to-explore")
    assert not ann.offered("isolation-policy-white")
    ann.does("operations-affinity-white-ship-to-explore")
    ann.does("isolation-policy-white-explore-to-settle", "isolation-policy-red-explore-to-develop")
    assert ann.columns == {"develop": "red", "settle": "white"}


@pytest.mark.rule("ROLL-48")
def test_a_power_is_over_once_another_has_begun():
    ann = selecting("nanotechnology shipping-affinity", "white:explore blue:explore red:explore")
    ann.does("nanotechnology-white-explore-to-settle", "shipping-affinity-blue-explore-to-ship")
    assert not ann.offered("nanotechnology")


@pytest.mark.rule("ROLL-40")
def test_powers_move_nothing_after_the_reveal():
    ann = alone("explore develop", "nanotechnology", explore="white", develop="red", developments="space-docks")
    assert ann.options == ["stock", "scout", "abandon"]
    assert (ann.does("stock").developers, ann.asked) == ("red", None)


@pytest.mark.rule("ROLL-50")
def test_backup_planning_dictates_again_for_another_worker():
    ann = selecting("backup-planning", "white:ship " * 3 + "red:settle")
    for source, to in (("settle", "explore"), ("explore", "ship"), ("ship", "produce")):
        ann.does("dictate-set-aside-white-ship", f"dictate-red-{source}-to-{to}")
    assert (ann.dice("dictate"), ann.columns, ann.options) == ("white white white", {"produce": "red"}, ["done"])


@pytest.mark.rule("ROLL-51")
def test_galactic_mandate_moves_one_to_three():
    ann = selecting("galactic-mandate", "white:ship " * 5).does("dictate-set-aside-white-ship")
    for to in ("explore", "develop", "settle"):
        assert "done" in ann.does(f"dictate-white-ship-to-{to}").options
    assert ann.options == ["done"]


@pytest.mark.rule("ROLL-52")
def test_with_both_every_dictate_moves_one_to_three():
    ann = selecting("galactic-mandate backup-planning", "white:ship " * 6)
    ann.does("dictate-set-aside-white-ship", "dictate-white-ship-to-explore", "dictate-set-aside-white-ship")
    ann.does(*["dictate-white-ship-to-settle"] * 3)
    assert ann.columns == {"explore": "white", "settle": "white white white"}
    assert not ann.offered("dictate-white")


@pytest.mark.rule("ROLL-53", "ROLL-54")
@pytest.mark.parametrize(
    ("own", "rival", "moves"),
    [("gem-world", "", 2), ("gem-world", "space-port", 1), ("", "", 1), ("gem-world", "space-port spice-world", 0)],
)
def test_mad_scientists_go_by_the_lead_in_blue_worlds(own, rival, moves):
    players = Player(f"mad-scientists {own}", roll="white:ship " * 4), Player(rival, cup="red"), Player(cup="red")
    ann = start("assign", *players).seats[0].does("ship-with-white-ship")
    for _ in range(moves):
        ann.does("mad-scientists-white-ship-to-settle")
    assert not ann.offered("mad-scientists")


def reachable(tableau, roll):
    """Every assignment that any run of answers ends in: selected phase, selecting die, columns and dice set aside."""
    ends, runs = set(), [[]]
    while runs:
        steps = runs.pop()
        ann = alone("assign", tableau, roll=roll).does(*steps)
        runs += [[*steps, option] for option in ann.options if option != "done"]
        if "done" in ann.options:
            workers = [(colour, phase) for phase, dice in ann.columns.items() for colour in dice.split()]
            workers += [(colour, "aside") for colour in ann.dice("dictate").split()]
            ends.add((ann.dice("selector"), ann.match.value("selected:0"), *sorted(workers)))
    return ends


@pytest.mark.rule("ROLL-184")
def test_the_answers_reach_every_legal_assignment_and_no_other():
    """Against the rules written out a second time, for three dice."""
    faces, legal = {"white": "ship", "red": "wild", "blue": "produce"}, set()
    for selector, selected, wild in product(faces, PHASES, PHASES):
        laid = {colour: wild if face == "wild" else face for colour, face in faces.items() if colour != selector}
        dictated = [
            {aside: "aside", moved: to} for aside, moved in permutations(laid) for to in {*PHASES} - {laid[moved]}
        ]
        legal |= {(selector, selected, *sorted(columns.items())) for columns in (laid, *dictated)}
    assert reachable("", "white:ship red:wild blue:produce") == legal
