"""The Autocracy's rival and the spoils of war. Rival and blows are kept on the goal, which outlasts the government."""

from collections.abc import Callable, Iterator

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import at_war
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, C, F, M
from starledger.domain.games.sternenkinder.campaign.points import (
    BATTLE_ENDED,
    CONQUERED,
    COST,
    INSTITUTION_ACTED,
    PHASE_END,
    UNIT_DESTROYED,
)
from starledger.domain.games.sternenkinder.campaign.rules import research
from starledger.domain.games.sternenkinder.campaign.rules.goals import achieved, goal
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import ILLEGAL
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, planets, relations
from starledger.domain.games.sternenkinder.campaign.state.shares import shares, shares_taken

GOAL = "subdue-rival"
_MOST_BLOWS, _TRIBUTE = 3, 7

RIVALRY_TEXT = (
    "In politics you may name as your rival a player with at least as many victory points or planets as you; a change "
    "costs 10 culture. Against the rival you have the spoils of war, twice over if you hold that policy, and illegal "
    "institution actions cost half. Each battle in which you destroy a unit of theirs, and each institution action "
    "that succeeds against them, is a blow: steal 1 culture and 1 more for each blow so far, at most 3, and other "
    "resources if they lack culture."
)


def rival(use: Use) -> int | None:
    return next((seat for seat in use.of(GOAL).counter("rival", []) if seat in use.g.players), None)


def _candidates(use: Use) -> Iterator[int]:
    g, seat = use.g, use.seat
    for other in g.others(seat):
        as_large = len(planets.planets(g, other)) >= len(planets.planets(g, seat))
        if other != rival(use) and (as_large or accounts.victory_points(g, other) >= accounts.victory_points(g, seat)):
            yield other


_SEIZE = choice(
    "seize",
    "Steal {count} in resources from {other}",
    lambda use: accounts.steal(use, use["other"], shares_taken(use)),
    *shares(lambda use: use["count"]),
    late=True,
)
_TAKE_TECHNOLOGY = choice(
    "spoils-technology",
    "Take a technology of {other} as spoils",
    lambda use: research.grant_technology(use.g, use.seat, use["technology"]),
    One(
        "technology",
        "Which technology?",
        lambda use: (
            it for it in research.technologies(use.g, use["other"]) if it not in research.researched(use.g, use.seat)
        ),
    ),
)


def _wealth(g: Galaxy, seat: int) -> int:
    return sum(max(0, accounts.amount(g, seat, resource)) for resource in RESOURCES)


def _rob(use: Use, other: int, count: int) -> None:
    lacking = count - accounts.steal(use, other, {C: count}).get(C, 0)
    if rest := min(lacking, _wealth(use.g, other)):
        _SEIZE.offer(use, other=other, count=rest)


def _strike(use: Use) -> None:
    use.set_counter(False, "struck")
    if (other := rival(use)) is not None:
        _rob(use, other, 1 + use.of(GOAL).raise_counter(most=_MOST_BLOWS))


def _subdue(use: Use) -> None:
    other = rival(use)
    assert other is not None
    accounts.score(use, 1 + (_wealth(use.g, other) < _TRIBUTE))
    _rob(use, other, max(_TRIBUTE, accounts.amount(use.g, other, C)))


def _is_rival(use: Use, seat: int | None) -> bool:
    return seat is not None and seat == rival(use)


def _spoils(against: Callable[[Use, int], bool]) -> list[Part]:
    def plunder(use: Use) -> None:
        amount = 4 if use["seat"] == NEUTRAL or at_war(use) else 2
        accounts.gain(use, {F if designs.is_civil(use["design"]) else M: amount})

    return [
        UNIT_DESTROYED.then(
            plunder, reach="others", when=lambda use: use["by"] == use.seat and against(use, use["seat"])
        ),
        CONQUERED.then(
            lambda use: _TAKE_TECHNOLOGY.offer(use, other=use["other"]),
            when=lambda use: relations.at_war(use.g, use.seat, use["other"]) and against(use, use["other"]),
        ),
    ]


SPOILS = _spoils(lambda use, other: True)
RIVALRY = [
    Action(
        "name-rival",
        "Name a rival",
        lambda use: use.of(GOAL).set_counter([use["other"]], "rival"),
        [One("other", "Whom?", _candidates)],
        steps=POLITICS,
        price=lambda use: {} if rival(use) is None else {C: 10},
    ),
    *_spoils(_is_rival),
    COST.times(1, 2, action=ILLEGAL, when=lambda use: _is_rival(use, use.get("other"))),
    UNIT_DESTROYED.then(
        lambda use: use.set_counter(True, "struck"),
        reach="others",
        when=lambda use: use["by"] == use.seat and _is_rival(use, use["seat"]),
    ),
    BATTLE_ENDED.then(_strike, when=lambda use: use.counter("struck")),
    INSTITUTION_ACTED.then(_strike, succeeded=True, when=lambda use: _is_rival(use, use["other"])),
    # For a unit that was destroyed in some other way.
    PHASE_END.then(_strike, when=lambda use: use.counter("struck")),
]

DEFINITIONS = [
    goal(
        GOAL,
        "Rivalen bezwingen",
        "Strike 3 blows at your rival. Reward: 1 victory point, and steal all their culture, but at least 7 "
        "resources. If they do not have 7, 1 more victory point.",
        achieved(lambda use: use.counter() >= _MOST_BLOWS and rival(use) is not None, _subdue),
        of="autocracy",
        name="Subdue the rival",
    )
]
