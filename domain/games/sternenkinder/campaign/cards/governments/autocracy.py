"""The Autocracy, its goals and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import (
    at_war,
    doubled_at_war,
    is_military,
    regular,
)
from starledger.domain.games.sternenkinder.campaign.cards.governments.rivalry import RIVALRY, RIVALRY_TEXT, SPOILS
from starledger.domain.games.sternenkinder.campaign.cards.governments.sovereignty import SOVEREIGNTY, SOVEREIGNTY_TEXT
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import CAPACITIES, GCAP, SCAP, C, F, M
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import (
    BATTLE_ENDED,
    BUILDING_YIELD,
    COST,
    INCOME,
    INCOME_PAID,
    PAY_WITH,
    PHASE_START,
    UNIT_PLACED,
    VOTES,
)
from starledger.domain.games.sternenkinder.campaign.rules.goals import achieved, goal, is_completed, is_open
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.rules.laws import ENACT_LAW
from starledger.domain.games.sternenkinder.campaign.rules.war import ATTACK, BLOCKADE, GRIEVANCE, LOST_COLONY
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    ledger,
    operatives,
    planets,
    relations,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.shares import GAIN_SHARES
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, INFANTRY_CLASS

# For each seat: the size classes of the warships that it has had, under any government.
SIZES_OWNED = Value[list[int]]("sizes-owned", [])

_IN_CULTURE = Line("upkeep-in-culture", "{seat} pays culture in place of {goods}.")


def _note_sizes(use: Use) -> None:
    sizes = {designs.size_class(it["design"]) for _, it in units.units_of(use.g, use.seat) if units.is_warship(it)}
    use.g.set(SIZES_OWNED[use.seat], sorted(sizes.union(use.g.get(SIZES_OWNED[use.seat]))))


def _refund_a_fleet(use: Use) -> None:
    """The dearest, which is the one that anyone would choose."""
    prices: dict[str, int] = {}
    for system, unit in units.units_of(use.g, use.seat):
        if units.is_ship(unit):
            prices[system] = prices.get(system, 0) + designs.printed_price(use.g, use.seat, unit["design"])
    if prices:
        GAIN_SHARES.offer(use, count=max(prices.values()))


def _space_capacity(use: Use) -> int:
    return ledger.income(use.g, use.seat)[SCAP]


def _note_military_upkeep(use: Use) -> None:
    military = [unit["id"] for _, unit in units.military(use.g, use.seat)]
    paid = ledger.totals([entry for entry in ledger.upkeep_entries(use.g, use.seat) if entry.item in military])
    for resource in (M, F):
        bills.mark_used(use.g, use.seat, f"military-upkeep/{resource}", paid[resource])


def _payable_in_culture(use: Use) -> int:
    upkeep = bills.times_used(use.g, use.seat, f"military-upkeep/{use['resource']}")
    return min(upkeep, accounts.amount(use.g, use.seat, C))


def _pay_in_culture(use: Use) -> None:
    bills.mark_used(use.g, use.seat, f"military-upkeep/{use['resource']}", -use["amount"])
    accounts.change(use.g, use.seat, {C: -use["amount"], use["resource"]: use["amount"]})
    _IN_CULTURE(use.g, seat=use.seat, goods={use["resource"]: use["amount"]})


def _surveillance(use: Use) -> int:
    g, seat, system = use.g, use.seat, use["system"]
    kinds = (GROUND_UNITS[unit["design"]].kind for unit in units.army(g, system, seat))
    infantry = sum(kind in INFANTRY_CLASS and kind != "militia" for kind in kinds) if at_war(use) else 0
    return (not operatives.is_present(g, seat, operatives.POLICE_UNIT, system)) + min(2, infantry)


DEFINITIONS = [
    regular(
        "autocracy",
        "Autokratie",
        f"+1 space capacity and +1 ground capacity, both doubled at war. {RIVALRY_TEXT} {SOVEREIGNTY_TEXT}",
        INCOME.add(doubled_at_war, resource=CAPACITIES),
        *RIVALRY,
        *SOVEREIGNTY,
        actions={"free": 1, "institution": 1},
        state_size=4,
        trade=(6, 6, 6, 6),
        bonus=SCAP,
    ),
    goal(
        "recognised-power",
        "Anerkannte Ordnungsmacht",
        "Win 3 battles against neutral fleets, not counting the Distant War. Reward: a law of your choice from the "
        "deck is in force at once.",
        BATTLE_ENDED.then(Use.raise_counter, kind="space", other=NEUTRAL, won=True, when=is_open),
        achieved(lambda use: use.counter() >= 3, ENACT_LAW.offer),
        of="autocracy",
    ),
    goal(
        "arms-monopoly",
        "Rüstungsmonopol",
        "Produce 5 space capacity. Reward: twice your space capacity in resources of your choice, and from then on "
        "each capacity building yields 1 money for each of its levels.",
        achieved(
            lambda use: _space_capacity(use) >= 5, lambda use: GAIN_SHARES.offer(use, count=2 * _space_capacity(use))
        ),
        BUILDING_YIELD.add(lambda use: use["level"], resource=M, kind=planets.CAPACITY_BUILDINGS, when=is_completed),
        of="autocracy",
    ),
    goal(
        "invincible-armada",
        "Unbesiegbare Armada",
        "Have owned warships of all five size classes in this match. Reward: the price of your dearest fleet, in "
        "resources of your choice.",
        # For a ship that was captured or rebuilt, and so never placed.
        PHASE_START.then(_note_sizes, phase="end"),
        achieved(lambda use: len(use.g.get(SIZES_OWNED[use.seat])) == designs.MK, _refund_a_fleet),
        of="autocracy",
    ),
    policy(
        "just-war",
        "Gerechter Krieg",
        "Once a round, in politics, 7 culture buys a casus belli of any type against any player. At war, culture "
        "makes up for money or food that you lack for a military unit, and you may pay military upkeep in culture.",
        Action(
            "just-cause",
            "Find a casus belli",
            lambda use: relations.give_cause(use.g, use.seat, use["other"], use["casus_belli"]),
            [
                One("other", "Against whom?", lambda use: use.g.others(use.seat)),
                One("casus_belli", "With which goal?", (ATTACK, BLOCKADE, LOST_COLONY, GRIEVANCE)),
            ],
            steps=POLITICS,
            price={C: 7},
            once="round",
        ),
        PAY_WITH.give(C, item="unit", resource=(M, F), when=lambda use: at_war(use) and is_military(use["design"])),
        INCOME_PAID.then(_note_military_upkeep, when=at_war),
        Action(
            "upkeep-in-culture",
            "Pay military upkeep in culture",
            _pay_in_culture,
            [One("resource", "In place of what?", (M, F)), Many("amount", "How much?", 1, _payable_in_culture)],
            when=at_war,
        ),
        of="autocracy",
        price=4,
    ),
    policy(
        "spoils-of-war",
        "Kriegsbeute",
        "Each enemy unit that you destroy brings 2 money, or 2 food if it is civilian; twice that if you are at war "
        "or the unit is neutral. When you conquer a planet of a player at war with you, gain a technology of theirs. "
        "In votes on Bounties you have one more vote for each player.",
        *SPOILS,
        VOTES.add(lambda use: len(use.g.seats), law="bounties"),
        of="autocracy",
        price=3,
    ),
    policy(
        "war-code",
        "Kriegskodex",
        "Capacity buildings cost 1 money less, and yield 2 culture, or 4 from level 2. At war each also yields 1 "
        "ground capacity, 1 space capacity and 1 money.",
        COST.add(-1, item="building", kind=planets.CAPACITY_BUILDINGS, resource=M),
        BUILDING_YIELD.add(lambda use: 2 * min(2, use["level"]), resource=C, kind=planets.CAPACITY_BUILDINGS),
        BUILDING_YIELD.add(1, resource=(GCAP, SCAP, M), kind=planets.CAPACITY_BUILDINGS, when=at_war),
        of="autocracy",
        price=5,
    ),
    policy(
        "total-surveillance",
        "Totale Überwachung",
        "Each of your planets counts as having at least one police unit. At war, up to two of your infantry on each "
        "count as police too.",
        operatives.POLICE.add(_surveillance, when=lambda use: planets.owner(use.g, use["system"]) == use.seat),
        of="autocracy",
        price=3,
    ),
]

RULES = [UNIT_PLACED.then(_note_sizes, when=lambda use: use.seat != NEUTRAL and units.is_warship(use["unit"]))]
