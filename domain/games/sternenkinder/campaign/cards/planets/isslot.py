"""Isslot: a deepening winter, and two rival clans."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    done,
    get,
    only_if,
    put,
    revealed,
    sets,
    until,
)
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_UPKEEP,
    GAINED,
    IMMUNE,
    INCOME,
    UNIT_UPKEEP,
    UNLOCKS,
)
from starledger.domain.games.sternenkinder.campaign.rules import federations
from starledger.domain.games.sternenkinder.campaign.rules.agents import ASSASSINATION
from starledger.domain.games.sternenkinder.campaign.rules.black_market import give_black_market
from starledger.domain.games.sternenkinder.campaign.rules.treaties import FORCE_TREATY
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, operatives, planets, relations, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.tactics import TACTIC_USES

COLDEST, MOST_TRADES = 6, 6
WARRIORS = "sworbjorn-infantry"
_TRAINED = {"defence-forces": WARRIORS, "combined-arms": "sworbjorn-heavy-infantry"}


def _heating(use: Use) -> int:
    return t.level(use) if done(use, "1b") and t.buildings(use, *t.CAPACITY) else 0


def cold(use: Use) -> int:
    now: int = min(COLDEST, max(0, get(use, "cold") - _heating(use)))
    return now


def _change_of_season(use: Use) -> None:
    """The counter is the cold as it would be without heating."""
    put(use, "cold", min(COLDEST, max(0, cold(use) + (-1 if revealed(use) == 3 else 1))) + _heating(use))


def _lose_the_scouts(use: Use) -> None:
    for unit in t.units_of_kind(use, "infantry")[:2]:
        units.destroy_unit(use.g, unit["id"])


def _raid(use: Use) -> None:
    if cold(use) and revealed(use) == 2:
        fights.stage_fight(use, "ground", use.at, enemies={WARRIORS: cold(use)}, defending=True, tag="raid")


def _barter(use: Use) -> None:
    bills.mark_used(use.g, use.seat, "isslot-trade", use["amount"])
    accounts.gain(use, {F: use["amount"]})


def _agents(use: Use) -> list[tuple[str, units.Unit]]:
    return operatives.operatives(use.g, use.seat, operatives.AGENT)


def _has_agent(use: Use) -> bool:
    return operatives.is_present(use.g, use.seat, operatives.AGENT, use.at)


def _send_the_iron_eaters(use: Use) -> None:
    ship, *troops = CARDS["iron-eaters"].facts["designs"]
    units.place_unit(use.g, use.seat, use.at, ship, sworn=True, fitted={"weapons": [], "parts": []})
    for design in troops:
        units.place_unit(use.g, use.seat, use.at, design, quietly=True, sworn=True)


def _suitors(use: Use) -> Iterator[int]:
    hosts = operatives.at_foreign_homes(use.g, use.seat, operatives.AGENT)
    return (other for other in hosts if not relations.at_war(use.g, use.seat, other))


def _wed(use: Use) -> None:
    if federations.may_federate(use.g, use.seat, use["other"]):
        federations.join_federation(use.g, use.seat, use["other"], bound=True)
    else:
        accounts.score(use)
        FORCE_TREATY.offer(use, other=use["other"])


BARTER = Action(
    "isslot-trade",
    "Buy food from the clans, for 1 money each",
    _barter,
    [Many("amount", "How much?", 1, lambda use: MOST_TRADES - bills.times_used(use.g, use.seat, "isslot-trade"))],
    when=t.has_diplomat,
    price=lambda use: {M: use["amount"]},
    in_debt=True,
)

DEFINITIONS = chain(
    "isslot",
    Event(
        "Frozen expanse",
        "Gefrorene Weite",
        f"{NO_GROWTH} The cold starts at 1 and rises in each end phase, up to 6. Each food building here yields that "
        "much less, and each upkeep in food here is that much higher.",
        GAINED.then(sets("cold", 1)),
        restrictions.no_growth(),
        rewards.waiting_buildings(),
        t.each_end(_change_of_season),
        until("1a", rewards.yields_more(t.FOOD, F, lambda use: -cold(use))),
        only_if(
            lambda use: use["base"],
            BUILDING_UPKEEP.add(cold, resource=F, here=True),
            UNIT_UPKEEP.add(cold, resource=F, here=True),
        ),
        Option("a", "Breed hardy seeds", "Pay 3 research. The cold no longer harms food buildings.", price={R: 3}),
        Option(
            "b",
            "Heat and power plants",
            "Have a capacity building here. While you do, the cold is lower by the colony's level. It can rise in "
            "level.",
            needs=t.has(*t.CAPACITY),
            does=sets("grows"),
        ),
        Option(
            "c",
            "Send expeditions",
            "Have 3 infantry here. Gain 6 research.",
            needs=lambda use: t.count(use, "infantry") >= 3,
            gets=accounts.gains(research=6),
        ),
        then="c",
    ),
    Event(
        "Swörbjornylag",
        "Swörbjornylag",
        "Lose 2 infantry here at once. In each end phase, as many Swörbjorn infantry attack as the cold is high. If "
        "you lose, so does the colony: one level.",
        GAINED.then(_lose_the_scouts),
        t.each_end(_raid, rank=1),
        fights.FOUGHT.then(lambda use: planets.change_level(use.g, use.at, -1), tag="raid", lost=True),
        Option(
            "a",
            "Open local trade",
            "Have a diplomat here. While one is here, you can buy up to 6 food a round for 1 money each.",
            needs=t.has_diplomat,
            lasts=[BARTER],
        ),
        Option(
            "b1",
            "Side with the Ohdwyndellag",
            "Defeat a fortress and 9 Swörbjorn infantry. Gain the Nameless, which you can use twice a round, a level "
            "and a fortress. This rules out C1.",
            fight={"enemies": {"fortress": 1, WARRIORS: 9}},
            needs=t.has_army,
            excludes="2c1",
            gets=lambda use: give_black_market(use.g, use.seat, "nameless"),
            keeps=[TACTIC_USES.add(1, card="nameless")],
            does=[rewards.rise, rewards.builds("fortress")],
        ),
        Option(
            "c1",
            "Side with the Torkyndellag",
            "With Hybrid war and an agent here, spend an institution action and 4 culture on an assassination. Your "
            "agents have diplomatic immunity and yield 1 culture each. Gain a level and a level-2 food building. This "
            "rules out B1.",
            needs=lambda use: holds(use.g, use.seat, "hybrid-war") and _has_agent(use),
            price=ASSASSINATION.price,
            takes="institution",
            excludes="2b1",
            keeps=[
                IMMUNE.give(when=lambda use: operatives.has_role(use.g, use["unit"], operatives.AGENT)),
                INCOME.add(lambda use: len(_agents(use)), resource=C),
            ],
            does=[rewards.rise, rewards.builds(t.FOOD, 2)],
        ),
        then="b1 c1",
    ),
    Event(
        "Summer nears",
        "Der Sommer naht",
        "The cold now falls by 1 in each end phase, and the attacks end.",
        Option(
            "a",
            "Learn the winter harvest",
            "Have a food building here. Gain as much food income as the cold is high.",
            needs=t.has(t.FOOD),
            lasts=[INCOME.add(cold, resource=F)],
        ),
        Option(
            "b2",
            "Hold the naming feast",
            "Be in a war that you declared. Gain a copy of Eddgar's Iron Eaters here, with no upkeep. You can buy "
            "Swörbjorn infantry of both kinds.",
            needs=lambda use: any(war["attacker"] == use.seat for war in use.g.get(relations.WARS)),
            gets=_send_the_iron_eaters,
            keeps=[
                UNIT_UPKEEP.at_most(0, when=lambda use: use["unit"].get("sworn")),
                UNLOCKS.give(lambda use: [it for needed, it in _TRAINED.items() if holds(use.g, use.seat, needed)]),
            ],
        ),
        Option(
            "c2",
            "Arrange the royal wedding",
            "In the politics step, have an agent on the home world of a player with whom you are not at war. You form "
            "a federation that they can leave only if you allow it. If that is not possible, score 1 victory point "
            "and force a treaty on them.",
            asks=[One("other", "With whom?", _suitors)],
            step=POLITICS,
            late=True,
            gets=_wed,
        ),
    ),
    shown=lambda use: {"cold": cold(use)},
)
