"""The law deck, the hands, and the laws in force (SKC-90, SKC-91, SKC-94).

A law's facts: `source` is "deck", "always" or "special". It may be one that `stacks`, one that is `instant` and so is
never in force, or `permanent`; it may name the law that it `excludes`. `targets` gives, by the name of a detail, the
choices of its proposer, or None where that detail is not asked; `needs` tests whether it can be proposed at all.
An `election` follows SKC-136, and `standing_votes` gives yes votes that no player casts.
"""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, IN_FORCE, Card, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Pile, Value
from starledger.domain.games.sternenkinder.campaign.state import decks, holdings
from starledger.domain.games.sternenkinder.campaign.state.relations import ANARCHY
from starledger.domain.kernel import SeenBy

LAWS = decks.Deck("law")
LAW_HAND = Pile("law-hand", SeenBy.OWNER)
# For each seat. They are in no deck, and everyone knows who has them.
SPECIAL_LAWS = Value[list[str]]("special-laws", [])
# By law in force: a proposer for each time that it passed, if it had one.
PROPOSERS = Value[dict[str, list[int]]]("proposers", {})
# The laws that anarchy has set aside.
RESTING = Value[list[str]]("resting-laws", [])

# For the law alone, with its targets. The seat is its proposer, or NEUTRAL.
PASSED = Moment("law-passed", "*")
FAILED = Moment("law-failed", "*")
# For the law alone, just before it loses a marker, with the system in which that lies.
REPEALED = Moment("law-repealed", "system")


def law(id: str, german: str, text: str, *parts: Part, source: str = "deck", **facts: Any) -> Card:
    facts.setdefault("instant", source == "always")
    return Card(id, german, "law", text, *parts, source=source, decks=["law"] if source == "deck" else [], **facts)


def fact(card: str, name: str) -> Any:
    return CARDS[card].facts.get(name)


def hand(g: Galaxy, seat: int) -> list[str]:
    """Without special laws."""
    return decks.cards_in(g, LAW_HAND[seat])


def active_laws(g: Galaxy) -> list[str]:
    """Each once, however often it is stacked."""
    return [card for card in dict.fromkeys(g.get(IN_FORCE)) if CARDS[card].kind == "law"]


def proposed_by(g: Galaxy, seat: int) -> list[str]:
    return [card for card in active_laws(g) if seat in g.get(PROPOSERS).get(card, ())]


def can_take_effect(g: Galaxy, card: str) -> bool:
    if g.get(ANARCHY) or holdings.in_force(g, fact(card, "excludes")):
        return False
    return bool(fact(card, "stacks")) or not holdings.in_force(g, card)


def pass_law(g: Galaxy, card: str, proposer: int, targets: dict[str, Any]) -> None:
    """Its card is already face up."""
    if not fact(card, "instant"):
        if proposer != NEUTRAL:
            g.put(PROPOSERS, card, [*g.get(PROPOSERS).get(card, ()), proposer])
        holdings.enact(g, card)
    if fact(card, "stacks"):
        LAWS.discard(g, card)
    PASSED.fire_on(Use(g, proposer, card), **targets)


def end_law(g: Galaxy, card: str) -> None:
    """One marker of it, if it stacks. Its card stays face up."""
    holdings.repeal(g, card)
    g.put(PROPOSERS, card, g.get(PROPOSERS).get(card, [])[: holdings.in_force(g, card)])


def set_anarchy(g: Galaxy, reigns: bool) -> None:
    """While it reigns, all are at war, and laws and treaties rest."""
    g.set(ANARCHY, reigns)
    laws = [card for card in g.get(IN_FORCE) if CARDS[card].kind == "law"] + g.get(RESTING)
    g.set(IN_FORCE, [card for card in g.get(IN_FORCE) if card not in laws] + ([] if reigns else laws))
    g.set(RESTING, laws if reigns else [])
