"""Quasrimal: a desert, its pirates and their treasure."""

from starledger.domain.games.sternenkinder.campaign.cards.events import neutrals
from starledger.domain.games.sternenkinder.campaign.cards.events.quests import CUBES, FALSE_EYE, MAP
from starledger.domain.games.sternenkinder.campaign.cards.planets import rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option, complete, is_still_owned
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    bump,
    bumps,
    done,
    get,
    only_if,
    put,
    sets,
)
from starledger.domain.games.sternenkinder.campaign.core.asks import Many
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M
from starledger.domain.games.sternenkinder.campaign.points import (
    BATTLE_ENDED,
    CARD_GAINED,
    COST,
    GAINED,
    INCOME,
    LOST,
    ORDERED,
)
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.hazards import hazard_damage
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, holdings, ledger, tactics, units
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS

HIDEOUT = {"fortress": 1, "infantry": 3, "heavy-infantry": 1, "tank": 1, "artillery": 1}
_SPOILS = [it for it in SCENARIOS.values() if (it.theatre, it.level) == ("ground", 2)]

_STORM = Line("true-eye-storm", "The true storm eye of {seat} calls up {card}.")


def _thirst(use: Use) -> int:
    per_level = int(not done(use, "1c"))
    built = sum(it["level"] * per_level if it["kind"] == t.FOOD else 1 for it in t.buildings(use))
    return 0 if done(use, "3c") else t.level(use) + built


def _drink(use: Use) -> None:
    lack = _thirst(use) - bump(use, "water", 2 * done(use, "1b") + 3 * done(use, "2c"))
    bump(use, "water", -_thirst(use) - len(_pirates(use)))
    hazard_damage(use, use.at, max(0, lack))


def _has_water(amount: int) -> Test:
    return lambda use: get(use, "water") >= amount


def _pirates(use: Use) -> list[units.Unit]:
    return neutrals.guards(use.of("quasrimal-2"))


def _arrive(use: Use) -> None:
    if t.is_clan(use):
        rewards.places("pirate-corvette", 2)(use)
        rewards.pleases("syndicate")(use)
    else:
        put(use, "hunted")
        neutrals.reinforce(use, {"pirate-corvette": 2}, passive=True)


def _has_an_envoy(use: Use) -> bool:
    return any("diplomat" in units.parts(use.g, use.at, ship) for ship in t.researchers(use))


def _are_routed(use: Use) -> bool:
    return bool(get(use, "hunted")) and not done(use, "2a1", "2b1") and not _pirates(use)


def _take_the_map(use: Use) -> None:
    """The planet itself bears the first cube."""
    g = use.g
    if use.at not in (cubes := g.get(CUBES[use.seat]).get(MAP, [])):
        g.put(CUBES[use.seat], MAP, [*cubes, use.at])
    if not holdings.where_lies(g, MAP):
        holdings.lay_card(g, use.at, MAP)
        events.EVENT_DECKS[events.ASTEROIDS].fetch(g, MAP)


def _is_seeking(use: Use) -> bool:
    return bool(get(use, "3a2-begun")) and not done(use, "3a2")


def _draw_a_storm(use: Use) -> None:
    if card := events.EVENT_DECKS[events.STORM].draw(use.g):
        events.put_away(use.g, card)
        use.set_counter(CARDS[card].facts.get("damage"), "storm")
        _STORM(use.g, seat=use.seat, card=card)


def _unleash(use: Use) -> None:
    if damage := use.counter("storm", None):
        use["side"].cards["storm"] = damage


def _plunder(use: Use) -> None:
    spoils = list(_SPOILS)
    for _ in range(2):
        spoils.remove(card := use.g.at_random(spoils))
        accounts.gain(use.of(card.id), card.reward)


DEFINITIONS = chain(
    "quasrimal",
    Event(
        "Rocks and sand",
        "Felsen und Sand",
        "The colony starts with 1 water. Its thirst is its level, plus the levels of its food buildings, plus 1 for "
        "each other building. In each end phase it drinks that much, and takes 1 damage for each water that it lacks.",
        GAINED.then(sets("water", 1)),
        t.each_end(_drink),
        Option(
            "a",
            "Import water",
            "Pay 1 food for each water, as often as you like.",
            asks=[Many("amount", "How much water?", 1, lambda use: accounts.amount(use.g, use.seat, F))],
            price=lambda use: {F: use["amount"]},
            repeats=True,
            does=lambda use: bump(use, "water", use["amount"]),
        ),
        Option(
            "b",
            "Search for springs",
            "Have a research ship with improved sensors here. Each end phase begins with 2 more water.",
            needs=t.scans(2),
        ),
        Option(
            "c",
            "Build an irrigation system",
            "Pay 2 water and 3 money. Food buildings cause no thirst, and levels here cost less by what they yield.",
            needs=_has_water(2),
            price={M: 3},
            does=bumps("water", -2),
            lasts=[
                COST.add(lambda use: -ledger.produced(use.g, use.at, F, by_buildings=True), item="level", here=True)
            ],
        ),
        then="b c",
    ),
    Event(
        "Treasure hunters",
        "Schatzsucher",
        "With a clan government, gain 2 pirate corvettes here, and 1 favour if you have the Syndicate. Otherwise 2 "
        "neutral ones appear. They do not blockade and fight only if attacked, but each steals 1 water after the "
        "colony has drunk.",
        GAINED.then(_arrive),
        LOST.then(neutrals.disperse),
        fights.LOOT_POINTS.add(1, other=NEUTRAL, here=True, when=_are_routed),
        BATTLE_ENDED.then(
            lambda use: complete(use, "2b1"), other=NEUTRAL, kind="space", tag="", here=True, when=_are_routed
        ),
        Option(
            "a1",
            "Befriend the pirates",
            "Have a clan government, or a research ship with a diplomat here. The neutral corvettes leave, and tell "
            "of a treasure.",
            needs=lambda use: t.is_clan(use) or _has_an_envoy(use),
            excludes="2b1",
            does=neutrals.disperse,
        ),
        Option(
            "b1",
            "Wipe out the pirates",
            "Destroy the neutral corvettes with your fleet here. Gain 2 water and 1 more loot point.",
            needs=lambda use: get(use, "hunted") and any(map(units.is_warship, units.fleet(use.g, use.at, use.seat))),
            fight={"theatre": "space"},
            excludes="2a1",
            does=bumps("water", 2),
        ),
        Option(
            "c",
            "Make an oasis bloom",
            "Have Terraforming and pay 4 water. Each end phase begins with 3 more water. +1 culture for every 2 "
            "water, up to 6.",
            needs=t.both(t.knows("terraforming"), _has_water(4)),
            does=bumps("water", -4),
            lasts=[INCOME.add(lambda use: min(6, get(use, "water") // 2), resource=C)],
        ),
    ),
    Event(
        "Green and gold",
        "Grün und Gold",
        "",
        only_if(
            _is_seeking,
            CARD_GAINED.then(lambda use: complete(use, "3a2"), card=MAP),
            CARD_GAINED.then(_take_the_map, card=MAP, reach="others"),
        ),
        fights.FOUGHT.then(sets("repulsed"), tag="3b2", lost=True, when=is_still_owned),
        Option(
            "a2",
            "Find the treasure",
            "Begin the quest Treasure map with 1 cube, as a copy if need be. When you finish it, also gain 7 water. "
            "Your storm eye is the true one, and others can only be sold. Once in the match, it draws a storm card "
            "for a space battle of yours, which strikes only the enemy.",
            begins=_take_the_map,
            does=bumps("water", 7),
            keeps=[
                FALSE_EYE.give(lambda use: not holdings.holds(use.g, use["seat"], use.card), reach="others"),
                tactics.tactic(
                    "true-storm-eye",
                    "Call up a storm with the true storm eye",
                    _unleash,
                    theatre="space",
                    when=lambda use: not use.counter("spent"),
                    then=lambda use: use.set_counter(True, "spent"),
                ),
                ORDERED.then(_draw_a_storm, action="true-storm-eye"),
            ],
        ),
        Option(
            "b2",
            "Storm the pirates' hideout",
            "With your army here, defeat a fortress, 3 infantry, a heavy infantry, a tank and an artillery. After a "
            "defeat you cannot try again. Gain 7 water and the rewards of two random level-2 ground cards of the "
            "Distant War.",
            needs=lambda use: t.army(use) and not get(use, "repulsed"),
            fight={"enemies": HIDEOUT},
            gets=_plunder,
            does=bumps("water", 7),
        ),
        Option(
            "c",
            "The green desert",
            "Pay 10 water. The colony has no thirst any more. Food buildings here yield 2 more food, and 2 money.",
            needs=_has_water(10),
            does=bumps("water", -10),
            lasts=[rewards.yields_more(t.FOOD, F, 2), rewards.yields_more(t.FOOD, M, 2)],
        ),
    ),
    shown=lambda use: {"water": get(use, "water"), "thirst": _thirst(use)},
)
