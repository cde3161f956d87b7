"""The Empire and its policies."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.governments.borrowing import LENT, refresh_loans
from starledger.domain.games.sternenkinder.campaign.cards.governments.common import (
    doubled_at_war,
    own_levels,
    regular,
    starbases,
)
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import (
    GCAP,
    SCAP,
    C,
    M,
    R,
)
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    BATTLE_ENDED,
    COST,
    GAINED,
    INCOME,
    LOST,
    PHASE_END,
    UNIT_UPKEEP,
    WAR_UPKEEP,
)
from starledger.domain.games.sternenkinder.campaign.rules import research, shipyards
from starledger.domain.games.sternenkinder.campaign.rules.centre import CENTRE_ROUNDS
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.rules.sanctions import SANCTIONS_STAY, change_sanctions
from starledger.domain.games.sternenkinder.campaign.rules.war import REPARATIONS
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, planets, units
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP, MILITIA_DEFECT

_SIZE_TECHNOLOGY = "mass-administration"


def _refund(use: Use) -> None:
    g, seat = use.g, use.seat
    if _SIZE_TECHNOLOGY in research.researched(g, seat) and not bills.times_used(g, seat, use.card, ever=True):
        bills.mark_used(g, seat, use.card, ever=True)
        accounts.gain(use, {R: research.technology_price(_SIZE_TECHNOLOGY)})


def _flagship(use: Use) -> units.Unit | None:
    found = units.find(use.g, use.counter("ship", ""))
    return found[1] if found else None


def _capital_ships(use: Use) -> Iterator[str]:
    ships = (unit for _, unit in units.units_of(use.g, use.seat) if units.is_warship(unit))
    return (unit["id"] for unit in ships if designs.size_class(unit["design"]) >= designs.HS)


def _raise_flag(use: Use) -> None:
    use.set_counter(use["unit"], "ship")
    units.change_unit(use.g, use["unit"], flagship=True)


def _strike_flag(use: Use) -> None:
    units.change_unit(use.g, use.counter("ship", ""), flagship=None)


def _is_captured(use: Use) -> bool:
    ship = _flagship(use)
    return ship is not None and ship["owner"] != use.seat and "lease" not in ship


def _needs_another(use: Use) -> bool:
    return bool(use.counter("ship")) and not (_flagship(use) or {}).get("flagship")


_NAME_FLAGSHIP = Action(
    "name-flagship",
    "Name your flagship",
    _raise_flag,
    [One("unit", "Which ship?", _capital_ships)],
    steps=(POLITICS, ORDERS),
    when=lambda use: not use.counter("ship"),
)


def _small_warships(use: Use) -> list[str]:
    ships = filter(designs.is_warship, shipyards.buildable(use.g, use.seat))
    return [design for design in ships if designs.size_class(design) == designs.KS]


def _levy(use: Use) -> None:
    g, seat = use.g, use.seat
    for system, building in planets.buildings_of(g, seat, *planets.CAPACITY_BUILDINGS):
        if not planets.is_blockaded(g, seat, system):
            units.place_fleet(g, seat, system, {"infantry": min(2, building["level"])})
    if ships := _small_warships(use):
        design = use.counter("design")
        if design not in ships:
            design = max(ships, key=lambda it: designs.design_of(g, seat, it).cost)
        for system in starbases(use):
            if not planets.is_blockaded(g, seat, system):
                units.place_unit(g, seat, system, design)


def _arm_militia(use: Use) -> None:
    use["side"].militia_design = "infantry"


def _on_own_planet(use: Use) -> bool:
    return planets.owner(use.g, use["system"]) == use.seat


def _is_starbase(use: Use) -> bool:
    return shipyards.is_starbase(use["design"])


DEFINITIONS = [
    regular(
        "empire",
        "Imperium",
        "+1 space capacity, and +1 ground capacity for each of your starbases, both doubled at war. Reparations paid "
        "to you are doubled. Every price in culture is 1 higher, but for institution actions. Holding the galactic "
        "centre scores every round. If you have researched Mass administration, its price is refunded, once; if not, "
        "you have it on loan.",
        INCOME.add(doubled_at_war, resource=SCAP),
        INCOME.add(lambda use: len(starbases(use)) * doubled_at_war(use), resource=GCAP),
        REPARATIONS.times(2),
        COST.add(1, resource=C, when=lambda use: use["item"] != "institution-action"),
        CENTRE_ROUNDS.set(1),
        LENT.give([_SIZE_TECHNOLOGY]),
        GAINED.then(_refund, refresh_loans),
        LOST.then(refresh_loans),
        actions={"free": 1, "institution": 2},
        state_size=99,
        trade=(5, 5, 5, 5),
        partner="autocracy",
    ),
    policy(
        "flagship",
        "Flaggschiff",
        "Name a warship of cruiser size or larger. It has +1 hull and no upkeep, and fires again at initiative 0 in "
        "each round of battle. Whoever destroys it gains 1 victory point. Naming another, once it is lost, costs 10 "
        "culture in the economy phase.",
        _NAME_FLAGSHIP,
        _NAME_FLAGSHIP.variant(
            "replace-flagship", "Name a new flagship", steps=ORDERS, when=_needs_another, price={C: 10}
        ),
        UNIT_UPKEEP.at_most(0, when=lambda use: use["unit"].get("flagship")),
        BATTLE_ENDED.then(_strike_flag, when=_is_captured),
        LOST.then(_strike_flag),
        of="empire",
        price=3,
    ),
    policy(
        "imperial-legion",
        "Imperiale Legion",
        "At the end of each economy phase, each of your capacity buildings raises 1 infantry, or 2 from level 2, and "
        "each of your starbases builds a warship of the smallest class: the dearest that you can build, unless you "
        "have named another. All are free. Your militia fight as infantry.",
        PHASE_END.then(_levy, phase="economy"),
        Action(
            "legion-ship",
            "Name the ship that your starbases build",
            lambda use: use.set_counter(use["design"], "design"),
            [One("design", "Which ship?", _small_warships)],
            when=starbases,
            once="round",
        ),
        BATTLE_SETUP.then(_arm_militia, when=_on_own_planet),
        of="empire",
        price=5,
        bound=True,
    ),
    policy(
        "indoctrination",
        "Indoktrination",
        "As attacker or defender, you ignore a war's first 2 rounds and pay upkeep only for every second one after "
        "them. Recruit and Attrition cannot be aimed at your armies.",
        WAR_UPKEEP.set(lambda use: max(0, use["counter"] - 2) // 2),
        BAN.give(reach="others", action=("recruit", "attrition"), when=lambda use: use["other"] == use.seat),
        of="empire",
        price=4,
    ),
    policy(
        "slave-labour",
        "Sklavenarbeit",
        "+1 money income for each level of your planets. Starbases cost half and have no upkeep. Your militia fight "
        "for the attacker. You gain a sanction level, and your level no longer falls by itself.",
        INCOME.add(own_levels, resource=M),
        COST.times(1, 2, item="unit", resource=M, when=_is_starbase),
        UNIT_UPKEEP.at_most(0, when=_is_starbase),
        MILITIA_DEFECT,
        GAINED.then(lambda use: change_sanctions(use.g, use.seat, 1, unlimited=True)),
        SANCTIONS_STAY.give(),
        of="empire",
        price=4,
    ),
]
