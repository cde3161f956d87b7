"""The Kleptocracy and the Kakistocracy."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    COST,
    GAINED,
    HOSTILE,
    PHASE_START,
    TREATY_MADE,
    VICTORY_POINTS,
)
from starledger.domain.games.sternenkinder.campaign.rules import crises, sanctions
from starledger.domain.games.sternenkinder.campaign.rules.goals import goal
from starledger.domain.games.sternenkinder.campaign.rules.government import government
from starledger.domain.games.sternenkinder.campaign.state import accounts, relations
from starledger.domain.games.sternenkinder.campaign.state.heaven import raise_heaven
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, holds
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP
from starledger.domain.games.sternenkinder.campaign.state.pirates import pirates_in_play

MASK = "broken-mask"


def _fly_no_flag(use: Use) -> None:
    for member in use["side"].of(use.seat):
        if member.is_ship:
            member.refit(keywords={"privateer": True})


def protected(g: Galaxy, seat: int) -> list[int]:
    """The players whose protection money the seat has taken."""
    payers: list[int] = Use(g, seat, MASK).counter("protected", [])
    return payers


def _is_prey(use: Use) -> bool:
    other = use["other"]
    return not relations.has_permission(use.g, use.seat, other) and other not in protected(use.g, use.seat)


def _is_fair_game(use: Use) -> bool:
    return use["other"] == use.seat and not relations.has_permission(use.g, use.seat, use["seat"])


def _outlawry() -> tuple[Part, ...]:
    return (
        COST.times(2, item="technology", resource=R),
        COST.at_most(0, action="espionage"),
        HOSTILE.give(when=_is_prey),
        HOSTILE.give(reach="others", when=_is_fair_game),
        BATTLE_SETUP.then(_fly_no_flag, theatre="space"),
        relations.BLAMELESS.give(),
        sanctions.UNSANCTIONED.give(reach="anyone", when=lambda use: use.seat in (use["seat"], use["other"])),
        BAN.give(item="cabinet"),
        BAN.give(action=("declare-war", "join-war"), reach="others", when=lambda use: use.get("other") == use.seat),
        TREATY_MADE.then(
            lambda use: sanctions.change_sanctions(use.g, use["other"], 1), when=lambda use: use["kind"] != "ceasefire"
        ),
    )


def _pirates_abound(use: Use) -> bool:
    return pirates_in_play(use.g) >= max(4, len(use.g.seats))


def _plunder(use: Use) -> None:
    for other in use.g.others(use.seat):
        accounts.steal(use, other, {M: use.counter()})


def _grow_bolder(use: Use) -> None:
    use.raise_counter()
    raise_heaven(use.g, seat=use.seat)


_OUTLAWRY = (
    "No trade and no cabinet actions. Technologies cost double. Espionage costs only what police and watches add. All "
    "your units are freebooters. You gain no sanctions, nobody is sanctioned for acts against you, and nobody can "
    "declare war on you. Whoever makes a treaty with you gains a sanction level."
)

DEFINITIONS = [
    government(
        "kleptocracy",
        "Kleptokratie",
        f"1 free action and 2 institution actions. State size 3. {_OUTLAWRY} It cannot be left by choice. Activate the "
        "Broken Mask; pirate counters no longer rise.",
        *_outlawry(),
        GAINED.then(lambda use: give_card(use.g, use.seat, MASK), when=lambda use: not holds(use.g, use.seat, MASK)),
        level=1,
        actions={"free": 1, "institution": 2},
        state_size=3,
        special=True,
    ),
    goal(
        "reign-in-red",
        "Herrschaft in Rot",
        "1 victory point while there are at least as many pirate units as players, and at least 4.",
        VICTORY_POINTS.add(1, when=_pirates_abound),
        of="kleptocracy",
    ),
    government(
        "kakistocracy",
        "Kakistokratie",
        f"1 free action and 4 institution actions. State size 4. {_OUTLAWRY} X starts at 0. In each end phase it rises "
        "by 1, and so does the counter of Challenge heaven. At the start of politics, steal X money from each player. "
        "You are the Kosme fleet's first target. Your clans stay.",
        *_outlawry(),
        PHASE_START.then(_plunder, phase="politics"),
        PHASE_START.then(_grow_bolder, phase="end"),
        crises.KOSME_FIRST_TARGET.give(),
        level=2,
        actions={"free": 1, "institution": 4},
        state_size=4,
        partner="kleptocracy",
        special=True,
    ),
]
