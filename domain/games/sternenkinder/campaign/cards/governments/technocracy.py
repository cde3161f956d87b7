"""The Technocracy, its goals and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import regular
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, HELD, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import F, R
from starledger.domain.games.sternenkinder.campaign.points import (
    ANOMALY_STUDIED,
    BATTLE_ENDED,
    BUILDING_UPKEEP,
    BUILDING_YIELD,
    INCOME,
)
from starledger.domain.games.sternenkinder.campaign.rules import research, wonders
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import STAGE_ON_ARRIVAL
from starledger.domain.games.sternenkinder.campaign.rules.exploration import reveal
from starledger.domain.games.sternenkinder.campaign.rules.goals import achieved, completes, goal, is_open
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, networks, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.shares import GAIN_SHARES

_FIELDS = ("military", "weapons", "engineering", "industry", "settlement", "domestic-policy", "foreign-policy")


def _is_unclaimed(use: Use) -> bool:
    return use["technology"] not in use.g.get(research.CLAIMED)


_CLAIM_BONUS = choice(
    "claim-bonus",
    "Use up the bonus of {technology}, so that nobody gets it later",
    lambda use: research.claim_bonus(use.g, use["technology"]),
    steps=ORDERS,
    when=_is_unclaimed,
    price={R: 3},
)


def _in_field(g: Galaxy, seat: int, field: str) -> list[str]:
    return [technology for technology in research.researched(g, seat) if CARDS[technology].facts["field"] == field]


def _unrivalled(use: Use, field: str) -> list[str]:
    known = [technology for other in use.g.others(use.seat) for technology in _in_field(use.g, other, field)]
    return [technology for technology in _in_field(use.g, use.seat, field) if technology not in known]


def _gift(field: str) -> One:
    return One(
        field.replace("-", "_"),
        f"Which technology of the field {field.replace('-', ' ')}?",
        lambda use: _unrivalled(use, field),
    )


_GIFTS = [_gift(field) for field in _FIELDS]


def _give_away(use: Use) -> None:
    for other in use.g.others(use.seat):
        for gift in _GIFTS:
            research.grant_technology(use.g, other, use[gift.name])


def _has_charted(use: Use) -> bool:
    g, tiles = use.g, systems.revealed(use.g)
    homes = [planets.home(g, seat) for seat in (use.seat, *g.others(use.seat)) if planets.planets(g, seat)]
    if not all(system in tiles for home in homes[:1] for system in systems.NEIGHBOURS[home]):
        return False
    found = systems.joined(homes[:1], networks.charted(g))
    return all(system in found for system in (systems.CENTRE, *homes))


def _survey(use: Use) -> None:
    for system in use["systems"]:
        reveal(use.g, use.seat, system, event="now")


_SURVEY = choice(
    "survey",
    "Reveal systems of your choice",
    _survey,
    Some(
        "systems",
        "Which systems?",
        lambda use: (it for it in systems.SYSTEMS if not systems.tile(use.g, it)),
        most=lambda use: len(use.g.seats),
    ),
    waits=True,
    late=True,
)


def _leads_every_field(use: Use) -> bool:
    g, seat = use.g, use.seat
    return all(
        len(_in_field(g, seat, field)) > len(_in_field(g, other, field))
        for field in _FIELDS
        for other in g.others(seat)
    )


def _standard_set(use: Use) -> int:
    """The size of the largest field that nobody completed in an earlier round, if any."""
    return max((len(research.fields()[field]) for field in research.fields_led(use.g, use.seat)), default=0)


_ROYALTIES = GAIN_SHARES.variant(
    "royalties",
    "Gain {count} in money, food and culture",
    asks=[ask for ask in GAIN_SHARES.asks if ask.name != f"{R}_share"],
)


def _learn_from_battle(use: Use) -> None:
    ships = (damage for unit, damage in use["dealt"].items() if designs.is_ship(unit.rpartition("-")[0]))
    accounts.gain(use, {R: sum(ships)})


def _count_anomaly(use: Use) -> None:
    if use.raise_counter() % 2 == 0:
        accounts.score(use)


def _upkeep_saved(use: Use) -> int:
    """Urban planning stops at 1, so where it comes second, its share is taken here."""
    cards = use.g.get(HELD[use.seat])
    comes_second = cards.index("urban-planning") > cards.index(use.card)
    return -2 if comes_second and use["level"] == 2 else -1


def _plans_cities(use: Use) -> bool:
    return holds(use.g, use.seat, "urban-planning")


DEFINITIONS = [
    regular(
        "technocracy",
        "Technokratie",
        "+4 research income. You get a technology's bonus without using it up for the others, unless you pay 3 "
        "research more.",
        INCOME.add(4, resource=R),
        research.LEAVES_BONUS_OPEN.give(),
        research.RESEARCHED.then(
            lambda use: _CLAIM_BONUS.offer(use, technology=use["technology"]), first=True, when=_is_unclaimed
        ),
        actions={"free": 1},
        state_size=2,
        trade=(5, 5, 4, 4),
        bonus=R,
    ),
    goal(
        "advance-humanity",
        "Die Menschheit voranbringen",
        "As an economy phase ends, give every player one technology from each of the seven fields that only you have "
        "researched. Reward: 1 victory point.",
        Action(
            "advance-humanity",
            "Give seven technologies to everyone",
            completes(_give_away, accounts.scores()),
            _GIFTS,
            when=lambda use: is_open(use) and all(_unrivalled(use, field) for field in _FIELDS),
            late=True,
        ),
        of="technocracy",
    ),
    goal(
        "chart-the-sea",
        "Kartographie der See",
        "All systems around your home world are revealed, and so is a way to the centre and to every other home "
        "world. Reward: reveal as many systems as there are players. You draw the events of those that are not "
        "dangerous; one that needs a ship waits for the first to enter.",
        achieved(_has_charted, _SURVEY.offer),
        of="technocracy",
    ),
    goal(
        "market-leadership",
        "Technologische Marktführerschaft",
        "Have researched more technologies in every field than any other player. Reward: 5 research for each other "
        "player.",
        achieved(_leads_every_field, accounts.gains(research=lambda use: 5 * len(use.g.others(use.seat)))),
        of="technocracy",
    ),
    goal(
        "welle-standard",
        "Welle-Standard erreichen",
        "Complete a field of research no later than anyone else. Reward: 2 money, food or culture for each technology "
        "in it.",
        achieved(_standard_set, lambda use: _ROYALTIES.offer(use, count=2 * _standard_set(use))),
        of="technocracy",
    ),
    policy(
        "universal-education",
        "Allumfassende Ausbildung",
        "Your warships also count as research ships wherever that helps them, but cannot carry operatives. Your ships "
        "bring 1 research for each point of hull damage that they deal in battle. You may build two stages of a "
        "wonder in a round.",
        units.AS_RESEARCH_SHIP.give(when=lambda use: units.is_warship(use["unit"])),
        BATTLE_ENDED.then(_learn_from_battle, theatre="space"),
        wonders.WONDER_STAGES.add(1),
        of="technocracy",
        price=6,
    ),
    policy(
        "experimental-method",
        "Experimentelle Methode",
        "A research ship adds the first stage to an anomaly as soon as it arrives. Every second anomaly that you "
        "finish studying brings 1 victory point.",
        STAGE_ON_ARRIVAL.give(),
        ANOMALY_STUDIED.then(_count_anomaly),
        of="technocracy",
        price=6,
    ),
    policy(
        "free-research",
        "Freie Forschung",
        "Your research buildings yield 2 more, and cost 1 food less in upkeep, down to 1, or to 0 with Urban planning.",
        BUILDING_YIELD.add(2, kind="research-building", resource=R),
        BUILDING_UPKEEP.add(-1, least=1, kind="research-building", resource=F, when=lambda use: not _plans_cities(use)),
        BUILDING_UPKEEP.add(_upkeep_saved, kind="research-building", resource=F, when=_plans_cities),
        of="technocracy",
        price=3,
    ),
]
