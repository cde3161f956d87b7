"""The Democracy, its goals and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import (
    at_war,
    first_holder,
    lasting_treaties,
    regular,
    serves_member,
)
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, C
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_YIELD,
    COST,
    INCOME,
    PHASE_START,
    VOTED,
    WAR_BEGAN,
)
from starledger.domain.games.sternenkinder.campaign.rules.goals import achieved, completes, goal, is_open
from starledger.domain.games.sternenkinder.campaign.rules.government import policies, policy
from starledger.domain.games.sternenkinder.campaign.rules.laws import ENACT_LAW, give_special_laws
from starledger.domain.games.sternenkinder.campaign.rules.treaties import FORCE_TREATY
from starledger.domain.games.sternenkinder.campaign.rules.voting import PLANET_VOTES
from starledger.domain.games.sternenkinder.campaign.state import accounts, laws, planets, relations
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds


def _is_everyones_friend(use: Use) -> bool:
    return not at_war(use) and all(lasting_treaties(use, other) for other in use.g.others(use.seat))


def _has_embassies_everywhere(use: Use) -> bool:
    g, hosts = use.g, [system for system, _ in planets.buildings_of(use.g, use.seat, "embassy")]
    return all(planets.planets(g, other) and planets.home(g, other) in hosts for other in g.others(use.seat))


def _force_treaties(use: Use) -> None:
    for other in use.g.others(use.seat):
        FORCE_TREATY.offer(use, other=other)


def _reward_support(use: Use) -> None:
    support = sum(max(0, cast) for seat, cast in use["ballots"].items() if seat != use.seat)
    accounts.gain(use, {C: min(20, 2 * support) if support >= 5 else support})
    if support >= 10 and not bills.times_used(use.g, use.seat, use.card, ever=True):
        bills.mark_used(use.g, use.seat, use.card, ever=True)
        accounts.score(use)
        give_special_laws(use.g, use.seat)


def _pays_dividend(use: Use) -> bool:
    """Only a federation's highest counts, and only once if its incomes are pooled."""
    g, seat = use.g, use["seat"]
    paying = [member for member in relations.federation(g, seat) if holds(g, member, use.card)]
    if max(paying, key=lambda member: use.by(member).counter(), default=None) != use.seat:
        return False
    return seat == use.seat or first_holder(g, seat, "economic-fusion") is None


def _end_dividend(use: Use) -> None:
    use.set_counter(0)


def _democratic_policies(use: Use) -> int:
    return sum(CARDS[it].facts["of"] in ("democracy", "federation") for it in policies(use.g, use.seat))


DEFINITIONS = [
    regular(
        "democracy",
        "Demokratie",
        "+3 culture income.",
        INCOME.add(3, resource=C),
        actions={"free": 1, "law": 1},
        state_size=3,
        trade=(4, 4, 4, 4),
        bonus=C,
    ),
    goal(
        "supreme-judges",
        "Ernennung oberster Richter",
        "Pay 30 culture in politics. Reward: a law of your choice from the deck is in force at once, as if you had "
        "proposed it.",
        Action(
            "supreme-judges",
            "Appoint supreme judges",
            completes(ENACT_LAW.offer),
            steps=POLITICS,
            when=is_open,
            price={C: 30},
        ),
        of="democracy",
    ),
    goal(
        "council-favourite",
        "Favorit des Hohen Rates",
        "Be at peace, and have a treaty with every other player. Reward: 5 culture for each of your treaties.",
        achieved(_is_everyones_friend, accounts.gains(culture=lambda use: 5 * lasting_treaties(use))),
        of="democracy",
    ),
    goal(
        "shape-the-law",
        "Himmliches Recht prägen",
        "Have 3 laws in force that you proposed. Reward: 1 victory point.",
        achieved(lambda use: len(laws.proposed_by(use.g, use.seat)) >= 3, accounts.scores()),
        of="democracy",
    ),
    goal(
        "great-forum",
        "Das große Forum gründen",
        "Have an embassy on every other player's home world. Reward: you may force a treaty on each of them.",
        achieved(_has_embassies_everywhere, _force_treaties),
        of="democracy",
    ),
    policy(
        "judicial-power",
        "Judikative Macht",
        "When a law of yours passes, gain 1 culture for each vote that other players cast for it; with 5 or more, "
        "twice that, up to 20. The first time that there are 10 or more, gain 1 victory point and the three special "
        "laws.",
        VOTED.then(_reward_support, passed=True),
        of="democracy",
        price=3,
    ),
    policy(
        "peace-dividend",
        "Friedensdividende",
        "Each end phase at peace adds a point, up to 6, and war removes them all. Each point gives +1 income of every "
        "resource, to you and to the members of your federation. Only a federation's highest dividend counts.",
        PHASE_START.then(
            lambda use: _end_dividend(use) if at_war(use) else use.raise_counter(most=6), phase="end", rank=10
        ),
        WAR_BEGAN.then(_end_dividend),
        INCOME.add(Use.counter, resource=RESOURCES, reach="anyone", when=_pays_dividend),
        of="democracy",
        price=7,
        bound=True,
    ),
    policy(
        "codetermination",
        "Mitbestimmung",
        "Each of your planets gives 1 more vote; at level 3, 2 more, and at level 4, 3 more. The members of your "
        "federation have the same, once.",
        PLANET_VOTES.add(lambda use: 1 + min(2, max(0, use["level"] - 2)), reach="anyone", when=serves_member),
        of="democracy",
        price=5,
    ),
    policy(
        "just-constitution",
        "Gerechte Verfassung",
        "For each of your policies of the Democracy or the Federation, this one included, cabinet actions cost 1 "
        "culture less, down to 1, and each culture building yields 1 more.",
        COST.add(lambda use: -_democratic_policies(use), least=1, item="cabinet", resource=C),
        BUILDING_YIELD.add(_democratic_policies, kind="culture-building", resource=C),
        of="democracy",
        price=5,
    ),
]
