"""Technologies, their bonuses and the points for whole fields (SKC-53 to SKC-56)."""

from functools import cache

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, HELD, Card, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line, remembered
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods, R
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Gathered, Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.state import accounts, bargains
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, held, holds

# However it was gained. `bought` is true if it was paid for, and `first` if that gave its bonus.
RESEARCHED = Moment("researched", "technology bought first")
# For the technology's own card.
BONUS = Moment("technology-bonus")
# The seat takes the bonus without using it up.
LEAVES_BONUS_OPEN = Gathered("leaves-bonus-open", "technology *")
# The research that a buyer may add, to get a bonus that is already claimed; 0 if none may.
LATE_BONUS = Figure("late-bonus")

# By technology: the round in which its bonus was claimed.
CLAIMED = Value[dict[str, int]]("bonuses-claimed", {})
# For each seat: the round in which it completed each field.
FIELDS_DONE = Value[dict[str, int]]("fields-done", {})
# For each seat: those that it holds only on loan. They complete no field, and can still be researched.
BORROWED = Value[list[str]]("borrowed-technologies", [])

WITH_BONUS = "with-bonus"

_BONUS = Line("technology-bonus", "{seat} earns the first discoverer's bonus of {card}.")


@cache
def _tree() -> list[Card]:
    return sorted(cards_of_kind("technology"), key=lambda card: card.facts["tier"])


@cache
def fields() -> dict[str, list[str]]:
    names = dict.fromkeys(card.facts["field"] for card in _tree())
    return {name: [card.id for card in _tree() if card.facts["field"] == name] for name in names}


def technologies(g: Galaxy, seat: int) -> list[str]:
    return held(g, seat, "technology")


def researched(g: Galaxy, seat: int) -> list[str]:
    return [it for it in technologies(g, seat) if it not in g.get(BORROWED[seat])]


@remembered(HELD, BORROWED)
def researchable(g: Galaxy, seat: int) -> list[str]:
    """Those that it lacks and has the prerequisites for, the cheapest first."""
    known = set(technologies(g, seat))
    own = set(researched(g, seat))
    return [card.id for card in _tree() if card.id not in own and known.issuperset(card.facts["needs"])]


def technology_price(technology: str) -> int:
    price: int = HOUSE["research"]["prices"][CARDS[technology].facts["tier"] - 1]
    return price


def bonus_is_open(g: Galaxy, technology: str) -> bool:
    return g.get(CLAIMED).get(technology, g.round) == g.round


def claim_bonus(g: Galaxy, technology: str) -> None:
    """From the next round on (SKC-56)."""
    if technology not in g.get(CLAIMED):
        g.put(CLAIMED, technology, g.round)


def fields_led(g: Galaxy, seat: int) -> list[str]:
    """Those that it has completed, and nobody in an earlier round."""
    done = [g.get(FIELDS_DONE[other]) for other in g.seats]
    return [field for field, when in done[seat].items() if all(it.get(field, when) >= when for it in done)]


def _score_field(g: Galaxy, seat: int, field: str) -> None:
    own = (holds(g, seat, it) and it not in g.get(BORROWED[seat]) for it in fields()[field])
    if field not in g.get(FIELDS_DONE[seat]) and all(own):
        g.put(FIELDS_DONE[seat], field, g.round)
        accounts.score(Use(g, seat), deed=f"{field}-field")


def _learn(g: Galaxy, seat: int, technology: str, *, bought: bool, first: bool, quietly: bool) -> None:
    g.remove(BORROWED[seat], technology)
    if not holds(g, seat, technology):
        give_card(g, seat, technology, quietly=quietly)
    _score_field(g, seat, CARDS[technology].facts["field"])
    if first:
        _BONUS(g, seat=seat, card=technology)
        BONUS.fire_on(Use(g, seat, technology))
    RESEARCHED.fire(g, seat, technology=technology, bought=bought, first=first)


def grant_technology(g: Galaxy, seat: int, technology: str) -> None:
    """With no prerequisites and no bonus (SKC-56)."""
    if not holds(g, seat, technology) or technology in g.get(BORROWED[seat]):
        _learn(g, seat, technology, bought=False, first=False, quietly=False)


def _research(use: Use) -> None:
    bought = not use.get("free")
    first = bought and (bonus_is_open(use.g, use["technology"]) or use.get("bonus") == WITH_BONUS)
    if bought and not LEAVES_BONUS_OPEN.holds(use.g, use.seat, **use.args):
        claim_bonus(use.g, use["technology"])
    _learn(use.g, use.seat, use["technology"], bought=bought, first=first, quietly=True)


def _bonus_for_sale(use: Use) -> bool:
    return bool(not use.get("free") and not bonus_is_open(use.g, use["technology"]) and LATE_BONUS.of(use.g, use.seat))


def _price(use: Use) -> Goods:
    surcharge = LATE_BONUS.of(use.g, use.seat) if use.get("bonus") == WITH_BONUS else 0
    return {R: technology_price(use["technology"]) + surcharge}


def _within_means(use: Use) -> bool:
    cheapest = researchable(use.g, use.seat)[:1]
    return not any(bargains.is_too_dear(use, "research", "technology", R, technology_price(it)) for it in cheapest)


RESEARCH = Action(
    "research",
    "Research",
    _research,
    [
        One("technology", "Which technology?", lambda use: researchable(use.g, use.seat)),
        One("bonus", "With its bonus?", ("without-bonus", WITH_BONUS), when=_bonus_for_sale),
    ],
    when=_within_means,
    price=_price,
    item="technology",
)

RULES = [RESEARCH]
