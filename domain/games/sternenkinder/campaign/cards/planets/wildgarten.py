"""Wildgarten: a garden that a cult and its mercenaries already live in."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.black_market_intrigue import SOWN
from starledger.domain.games.sternenkinder.campaign.cards.events import neutrals
from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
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
    revealed,
    sets,
)
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, C, F
from starledger.domain.games.sternenkinder.campaign.points import (
    BATTLE_ENDED,
    GAINED,
    LEVEL_CHANGED,
    LOST,
    ORDERED,
    PHASE_END,
    PHASE_START,
)
from starledger.domain.games.sternenkinder.campaign.rules import loot
from starledger.domain.games.sternenkinder.campaign.rules.black_market import give_black_market
from starledger.domain.games.sternenkinder.campaign.rules.building import building_price, may_build
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import guarded
from starledger.domain.games.sternenkinder.campaign.rules.institutions import UNCOVER_NETWORK
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    fights,
    holdings,
    ledger,
    networks,
    planets,
    systems,
    units,
)

NATIVES = {"infantry": 2, "heavy-infantry": 1, "tank": 1, "militia": 4}
REINFORCEMENTS = {"infantry": 2, "tank": 1}
CULT_SHIPS = {"cult-destroyer": 1, "cult-frigate": 1}
SEED, SABOTAGE, TERROR = "mother-seed", "sabotage", "terror"
# The tags of the attacks on the colony.
AMBUSH, RAID = "ambush", "raid"
STRENGTH = 4

_AMBUSH = Line("wildgarten-ambush", "The cult at {system} rises against {seat}.")
_STRIKES = Line("wildgarten-strike", "The cult's network attempts {deed} on {building} at {system}.")
_NETWORK = Line("wildgarten-network", "The cult's network at {system} is now at level {level}.")


def _cult(use: Use) -> Use:
    """Its units belong to the first card."""
    return use.of("wildgarten-1")


def _negotiate(use: Use) -> None:
    complete(use, "1c1" if use["answer"] == "accept" else "1a1")


def _is_a_garden(use: Use) -> bool:
    return done(use, "1c1") and not done(use, "2c2") and not get(use, "betrayed")


def _tend(use: Use) -> None:
    g = use.g
    untouched = [it["id"] for it in planets.in_slots(g, use.at) if it["level"] == 1]
    if any(garden not in untouched for garden in get(use, "gardens", ())):
        put(use, "betrayed")
        if revealed(use) > 1:
            _rise_up(use)
        return
    while planets.has_free_slot(g, use.at):
        put(use, "gardens", [*get(use, "gardens", ()), planets.add_building(g, use.seat, use.at, t.FOOD)["id"]])


def _rise_up(use: Use) -> None:
    put(use, "risen")
    _AMBUSH(use.g, seat=use.seat, system=use.at)
    neutrals.reinforce(_cult(use), REINFORCEMENTS, passive=True)
    neutrals.reinforce(_cult(use), CULT_SHIPS)


def _react(use: Use) -> None:
    if done(use, "1a1") or get(use, "betrayed"):
        _rise_up(use)
    elif done(use, "1b1"):
        _NETWORK(use.g, system=use.at, level=bump(use, "network", 2))


def _ambush(use: Use) -> None:
    """Its ships attack as any neutral fleet does."""
    if units.army(use.g, use.at, NEUTRAL):
        fights.stage_fight(use, "ground", use.at, defending=True, tag=AMBUSH)


def _check_victory(use: Use) -> None:
    if is_still_owned(use) and not neutrals.guards(_cult(use)):
        complete(use, "2a2")


def _spoils(use: Use) -> None:
    loot.add_haul(use.g, use.seat, 2, system=use.at, other=NEUTRAL, wrecks=[], parts=[])


def _falls(tag: str) -> Part:
    return fights.FOUGHT.then(
        lambda use: planets.destroy_colony(use.g, use.at), tag=tag, lost=True, when=is_still_owned
    )


def _subvert(use: Use) -> None:
    g = use.g
    for _ in range(bump(use, "unrest")):
        deed = SABOTAGE if bump(use, "strikes") % 2 else TERROR
        targets = t.buildings(use) if deed == SABOTAGE else planets.in_slots(g, use.at)
        if not targets:
            continue
        building = g.at_random(targets)["id"]
        _STRIKES(g, deed=deed, building=building, system=use.at)
        if guarded(g, use.seat, STRENGTH):
            continue
        if deed == SABOTAGE:
            planets.change_building(g, building, off=SABOTAGE)
        else:
            planets.remove_building(g, building)


def _uncover(use: Use) -> None:
    for key in ("acts", f"acts/{use['unit']}"):
        bills.mark_used(use.g, use.seat, key)
    level = bump(use, "network", -1 - networks.watch_level(use.g, use.seat, use.at))
    _NETWORK(use.g, system=use.at, level=level)
    if not level:
        complete(use, "2b2")


def _is_hunted(use: Use) -> bool:
    return done(use, "2a2", "2b2") and not done(use, "3a3", "3b3")


def _raid(use: Use) -> None:
    raiders = {design: count * get(use, "wrath") for design, count in REINFORCEMENTS.items()}
    fights.stage_fight(use, "ground", use.at, enemies=raiders, defending=True, tag=RAID)


def _make_peace(use: Use) -> None:
    restrictions.regular(use)
    rewards.call_off(use, RAID)


def _food_from_buildings(use: Use) -> int:
    return sum(ledger.produced(use.g, it, F, by_buildings=True) for it in planets.producing(use.g, use.seat))


def _can_sow(use: Use) -> bool:
    at_the_centre = any(system == systems.CENTRE for system, _ in units.research_ships(use.g, use.seat))
    return at_the_centre and done(use, "2c2") and not done(use, "3c3") and holdings.holds(use.g, use.seat, SEED)


def _fertile(use: Use) -> Iterator[str]:
    for system, tile in systems.revealed(use.g).items():
        if systems.is_planet(use.g, system) and tile != systems.HOME and SOWN not in holdings.lying(use.g, system):
            yield system


def _sow(use: Use) -> None:
    for system in use["systems"]:
        holdings.lay_card(use.g, system, SOWN)


def _enlist(use: Use) -> None:
    for unit in neutrals.guards(_cult(use)):
        units.remove_unit(use.g, unit["id"])
        units.place_unit(use.g, use.seat, use.at, unit["design"])


SOW = choice(
    "wildgarten-sow",
    "Sow the mother seed across the galaxy",
    _sow,
    Some("systems", "On which planets?", _fertile, most=lambda use: len(use.g.seats)),
    waits=True,
)
UNCOVER = UNCOVER_NETWORK.variant(
    "wildgarten-uncover",
    "Uncover the cult's network",
    effect=_uncover,
    asks=UNCOVER_NETWORK.asks[:2],
    provided=lambda use: use["system"] == use.at,
)
BURN = Option(
    "b3",
    "Burn the cradle",
    "After A2 or B2, win the Distant War card Assault on headquarters with your army here. Gain its reward and 1 more "
    "victory point. The attacks end.",
    needs=t.both(_is_hunted, t.army),
    fight={"scenario": "assault-on-headquarters"},
    gets=accounts.scores(),
    does=_make_peace,
)

DEFINITIONS = chain(
    "wildgarten",
    Event(
        "A cold welcome",
        "Kalter Empfang",
        f"{NO_GROWTH} A neutral army of 2 infantry, a heavy infantry, a tank and 4 militia stands here, and fights "
        "only if it is attacked. Each option rules out the other two.",
        GAINED.then(lambda use: neutrals.reinforce(use, NATIVES, passive=True)),
        LOST.then(neutrals.disperse),
        restrictions.no_growth(),
        only_if(
            _is_a_garden,
            LEVEL_CHANGED.then(_tend, here=True),
            ORDERED.then(_tend, reach="anyone"),
            PHASE_END.then(_tend),
        ),
        Option("a1", "Ignore the natives", "The colony can rise.", excludes="1b1 1c1", does=restrictions.regular),
        Option(
            "b1",
            "Strike first",
            "Defeat the neutral army with yours here. Gain 10 food and 10 money. The colony can rise.",
            needs=t.army,
            fight={},
            excludes="1a1 1c1",
            gets=accounts.gains(food=10, money=10),
            does=restrictions.regular,
        ),
        Option(
            "c1",
            "Open negotiations",
            "In the politics step, have a diplomat here and pay 3 culture. If you accept the cult's way of life, the "
            "colony can rise, and each free slot gets a food building at once, now and later. If one of these is "
            "upgraded, destroyed or demolished, the surprise attack of A2 follows. If you refuse, this counts as A1.",
            needs=t.has_diplomat,
            price={C: 3},
            step=POLITICS,
            asks=[One("answer", "Do you accept their way of life?", ("accept", "refuse"))],
            excludes="1a1 1b1",
            begins=_negotiate,
            does=[restrictions.regular, _tend],
        ),
    ),
    Event(
        "A garden in arms",
        "Wehrfähiger Garten",
        "After A1, 2 infantry, a tank, a cult destroyer and a cult frigate join the neutrals, and A2 begins. After "
        "B1, the cult has a level-2 network here, and B2 begins.",
        GAINED.then(_react),
        only_if(
            lambda use: get(use, "risen") and not done(use, "2a2"),
            PHASE_START.then(_ambush, _check_victory, phase="battles"),
            BATTLE_ENDED.then(_check_victory, here=True, reach="anyone"),
        ),
        _falls(AMBUSH),
        only_if(lambda use: get(use, "network"), PHASE_END.then(_subvert, phase="politics"), UNCOVER),
        Option(
            "a2",
            "Surprise attack",
            "The neutral fleet and army attack in each battle phase. A defeat on the ground destroys the colony. Once "
            "both are destroyed, gain 2 loot points and 10 food.",
            needs=t.never,
            gets=[accounts.gains(food=10), _spoils],
        ),
        Option(
            "b2",
            "Guerrilla war",
            "After each politics phase the network strikes at random buildings here, once more than in the round "
            "before, by sabotage and terror in turn. Your guard can foil each strike, whose strength is 4. Uncover "
            "the network with a police unit until it is gone, to gain Jurisprudence, Celestial law, a level-3 watch "
            "here and 5 culture.",
            needs=t.never,
            gets=[rewards.teaches("jurisprudence", "celestial-law"), accounts.gains(culture=5)],
            does=lambda use: networks.change_watch(use.g, use.seat, use.at, networks.TOP_LEVEL),
        ),
        Option(
            "c2",
            "An audience with the cult",
            "Be able to build embassies, and buy one here with this option, for 4 food and 2 ground capacity. The "
            "slots and their buildings are yours to change.",
            needs=lambda use: _is_a_garden(use) and may_build(use.g, use.seat, "embassy"),
            price={**building_price("embassy"), GCAP: 2},
            does=lambda use: planets.add_building(use.g, use.seat, use.at, "embassy"),
        ),
    ),
    Event(
        "The cradle blooms",
        "Die Wiege erblüht",
        "After A2 or B2, the cult attacks in each battle phase, with 2 infantry and a tank for each point of its "
        "wrath. The wrath starts at 1, and rises by 1 after each attack. A defeat destroys the colony.",
        GAINED.then(sets("wrath", 1)),
        GAINED.then(lambda use: give_black_market(use.g, use.seat, SEED), when=lambda use: done(use, "2c2")),
        PHASE_START.then(_raid, bumps("wrath"), phase="battles", when=_is_hunted),
        _falls(RAID),
        only_if(_can_sow, t.each_end(lambda use: complete(use, "3c3"))),
        Option(
            "a3",
            "Negotiate a ceasefire",
            "Yield 6 food from buildings, on all your planets together. The attacks end.",
            needs=lambda use: _is_hunted(use) and _food_from_buildings(use) >= 6,
            does=_make_peace,
        ),
        BURN,
        Option(
            "c3",
            "Bloom together",
            "After C2, gain the Mother seed, as a copy if need be. Have it, and a research ship in the galactic "
            "centre, in an end phase. Then sow it on as many planets as there are players, but on no home world. The "
            "food buildings here rise to level 3, and the cult's units here are yours.",
            needs=t.never,
            gets=SOW.offer,
            does=[lambda use: rewards.upgrade(use, (t.FOOD,)), _enlist],
        ),
    ),
    shown=lambda use: (
        {"wrath": get(use, "wrath")}
        if revealed(use) == 3 and _is_hunted(use)
        else {"network": get(use, "network")}
        if get(use, "network")
        else {}
    ),
)
# Path A may turn to it too.
BURN.after = ""
