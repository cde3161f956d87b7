"""The deal."""

from functools import cache

import pytest

from starledger.domain.games.roll.tiles import DEVELOPMENT, SIDE, WORLD
from tests.roll.position import Match

# Cup, Citizenry and goods.
STARTING_DICE = {
    "hidden-fortress": ("", "red", ""),
    "alien-rosetta-stone-world": ("", "yellow", ""),
    "space-mall": ("blue", "", ""),
    "wormhole-station": ("brown", "", ""),
    "the-last-of-the-gnarssh": ("", "green", ""),
    "pilgrimage-world": ("", "", "blue"),
    "aquatic-uplift-world": ("green", "", ""),
    "meteorite-planet": ("", "brown", ""),
    "destroyed-colony": ("purple", "", ""),
    "awakened-alien-outpost": ("", "red", ""),
    "alpha-centauri": ("", "", "brown"),
    "ancient-race": ("", "", "green"),
    "damaged-alien-factory": ("", "yellow", ""),
    "doomed-world": ("", "", ""),
    "earths-lost-colony": ("", "", "blue"),
    "epsilon-eridani": ("", "blue red", ""),
    "new-sparta": ("", "red red", ""),
    "old-earth": ("", "purple", ""),
    "separatist-colony": ("red", "", ""),
}


@cache
def deals():
    return [Match(5, seed=seed) for seed in range(12)]


@pytest.mark.rule("ROLL-12", "ROLL-13")
@pytest.mark.parametrize(("seats", "pool"), [(2, 24), (3, 36), (4, 48), (5, 60)])
def test_the_bag_the_pool_and_the_supply(seats, pool):
    match = Match(seats)
    assert (match.value("pool"), len(match.pieces("bag"))) == (pool, 55 - 2 * seats)
    assert match.value("supply@white") == 25 - 5 * seats
    assert not match.value("active")


@pytest.mark.rule("ROLL-14", "ROLL-169")
def test_each_gets_a_whole_faction_and_a_home_world_and_the_rest_leave():
    for match in deals():
        for seat in match.seats:
            first, second, home = sorted(SIDE[side].tile for side in seat.tableau)
            assert (first[0], first[2], second, home[0]) == ("f", "a", first[:2] + "b", "h")
        tiles = [tile for zone in match.run.table.position.zones.values() for tile in zone if tile[0] in "fh"]
        assert len(tiles) == len(set(tiles)) == 15
    assert len({tuple(match.seats[0].tableau) for match in deals()}) > 6


@pytest.mark.rule("ROLL-15", "ROLL-16", "ROLL-17", "ROLL-18", "ROLL-19")
@pytest.mark.parametrize("world", STARTING_DICE)
def test_starting_dice_and_credits(world):
    seat = next(seat for match in deals() for seat in match.seats if world in seat.tableau)
    given = [STARTING_DICE[side] for side in seat.tableau if side in STARTING_DICE]
    assert len(given) == (3 if "destroyed-colony" in seat.tableau else 2)
    assert seat.cup.split() == sorted(["white"] * 3 + " ".join(cup for cup, _, _ in given).split())
    assert seat.citizenry.split() == sorted(["white"] * 2 + " ".join(dice for _, dice, _ in given).split())
    assert seat.goods(world) == STARTING_DICE[world][2]
    assert seat.credits == (8 if "doomed-world" in seat.tableau else 1)


@pytest.mark.rule("ROLL-20", "ROLL-21")
@pytest.mark.parametrize("choice", [0, 1])
def test_one_starting_tile_goes_on_each_stack(choice):
    ann = Match(2).seats[0]
    tiles = ann.drawn
    assert ann.options == [DEVELOPMENT[tile].id for tile in tiles]
    ann.does(ann.options[choice])
    assert (ann.developments, ann.worlds) == (DEVELOPMENT[tiles[choice]].id, WORLD[tiles[1 - choice]].id)


@pytest.mark.rule("ROLL-22")
def test_a_first_game_turns_the_cheap_sides_up():
    decided_by = set()
    for seed in range(30):
        for seat in Match(5, seed=seed, first_game=True, play="setup").seats:
            up, other = SIDE[seat.developments].tile, SIDE[seat.worlds].tile
            keys = [
                DEVELOPMENT[other].cost - DEVELOPMENT[up].cost,
                WORLD[up].cost - WORLD[other].cost,
                int(other[1:]) - int(up[1:]),
            ]
            deciding = next(index for index, key in enumerate(keys) if key)
            assert keys[deciding] > 0
            decided_by.add(deciding)
    assert decided_by == {0, 1, 2}


@pytest.mark.rule("ROLL-23")
def test_starting_tiles_are_chosen_at_once_and_shown_together():
    match = Match(2, play="setup")
    ann, bob = match.seats
    before = match.view(1)
    assert match.asked == {0: "start", 1: "start"}
    assert before["zones"]["tableau:0@settle"]["pieces"]
    ann.does(ann.options[0])
    assert match.view(1) == before
    bob.does(bob.options[0])
    assert match.view(1)["zones"]["stack:0@develop"]["pieces"] == [SIDE[ann.developments].tile]


@pytest.mark.rule("ROLL-25")
def test_a_starting_good_cannot_be_recalled_before_the_first_roll():
    seed = next(seed for seed, match in enumerate(deals()) if "alpha-centauri" in match.seats[0].tableau)
    match = Match(5, seed=seed)
    for seat in match.seats:
        seat.does(seat.options[0])
    assert set(match.asked.values()) == {"assign"}
    assert match.seats[0].goods("alpha-centauri") == "brown"


@pytest.mark.rule("ROLL-195")
def test_the_lowest_faction_number_is_first_in_turn_order():
    for match in deals():
        factions = [min(SIDE[side].tile for side in seat.tableau) for seat in match.seats]
        assert factions[match.value("first_seat")] == min(factions)
