"""The Welle luminary."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.advisers.common import ability, adviser, priced
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import BAN, CARD_GAINED, INCOME, PAY_WITH
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import is_anomaly
from starledger.domain.games.sternenkinder.campaign.rules.research import RESEARCH, RESEARCHED
from starledger.domain.games.sternenkinder.campaign.state import accounts, decks
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds

_SEARCHES, _ROYALTY = 3, {M: 3}


def _in_deck(use: Use) -> Iterator[str]:
    """As anyone can tell from the cards that have been seen."""
    deck = events.EVENT_DECKS[use["deck"]]
    seen = decks.cards_in(use.g, deck.out) + decks.cards_in(use.g, deck.discards)
    cards = (card for card in cards_of_kind("event") if deck.name in card.facts["decks"])
    return (card.id for card in cards if seen.count(card.id) < card.copies)


def _wish(use: Use) -> None:
    use.set_counter(use["card"], use["deck"])


def _search(use: Use) -> str | None:
    """This is asked only as a card is really drawn, so it counts the use."""
    card: str = use.counter(use["deck"], "")
    if use.counter() >= _SEARCHES or card not in _in_deck(use):
        return None
    use.set_counter("", use["deck"])
    use.raise_counter()
    return card


def _owes_royalty(use: Use) -> bool:
    technology = use.get("technology")
    return holds(use.g, use.seat, technology) and not bills.times_used(use.g, use.seat, f"bought/{technology}")


SPIN_OFF = choice(
    "spin-off",
    "Take 2 money, food or culture",
    lambda use: accounts.gain(use, {use["product"]: 2}),
    One("product", "Which?", (M, F, C)),
    otherwise=gains(money=2),
)
SEARCH = Action(
    "search-events",
    "Name the next event that you draw from a deck",
    _wish,
    [
        One("deck", "From which deck?", lambda use: (it for it in events.EVENT_DECKS if not use.counter(it))),
        One("card", "Which event?", _in_deck),
    ],
    when=lambda use: use.counter() < _SEARCHES,
)

DEFINITIONS = adviser(
    "welle-luminary",
    "Welle luminary",
    "Welle-Koryphäe",
    "Gain 3 research for each anomaly that you take into your hand. Each one there yields 1 research.",
    CARD_GAINED.then(gains(research=3), when=lambda use: is_anomaly(use["card"])),
    INCOME.add(lambda use: sum(map(is_anomaly, events.hand(use.g, use.seat))), resource=R),
    prices=priced(R, 5, 10, 10),
    levels=[
        ability(
            "spin-offs",
            "Each technology that you research brings 2 money, food or culture.",
            RESEARCHED.then(SPIN_OFF.offer, bought=True),
        ),
        ability(
            "foresight",
            "You may name the event that you will next draw from a deck. Three times in the match, it comes.",
            SEARCH,
            events.NEXT_EVENT.give(_search),
        ),
        ability("grants", "You may spend research as money.", PAY_WITH.give(R, resource=M)),
        ability(
            "patents",
            "Another player must pay you 3 money to research a technology that you had at the start of the phase.",
            RESEARCHED.then(lambda use: bills.mark_used(use.g, use.seat, f"bought/{use['technology']}"), bought=True),
            BAN.give(
                action=RESEARCH.id,
                reach="others",
                when=lambda use: (
                    not use.get("free") and _owes_royalty(use) and not accounts.has(use.g, use["seat"], _ROYALTY)
                ),
            ),
            RESEARCHED.then(
                lambda use: accounts.take(use, use["seat"], _ROYALTY),
                bought=True,
                reach="others",
                when=_owes_royalty,
                rank=-1,
            ),
        ),
    ],
)
