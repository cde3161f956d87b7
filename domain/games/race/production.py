"""Which windfall worlds can be filled, and what production draws."""

from collections.abc import Sequence

from starledger.domain.games.race.cards import Card
from starledger.domain.games.race.empire import Empire
from starledger.domain.games.race.powers import Kind, ProducePower

# A windfall world, and the card whose power fills it (None for the Produce bonus).
Refill = tuple[Card, Card | None]


def refill_plans(
    empire: Empire, empty: Sequence[Card], bonus: bool, cards: int | None = None
) -> list[tuple[Refill, ...]]:
    """One plan for each set of windfall worlds that some order of the bonus and the refill powers fills.

    `cards` is how many cards are left to become goods.
    """
    fillers: list[tuple[Card | None, Kind | None]] = [(c, p.only) for c, p in empire.produce if p.does == "refill"]
    if bonus:
        fillers.append((None, None))
    if not fillers:
        return [()]
    plans: dict[frozenset[Card], tuple[Refill, ...]] = {}
    visited = set()
    begun: list[tuple[Refill, ...]] = [()]
    while begun:
        plan = begun.pop()
        filled, used = map(frozenset, zip(*plan, strict=True)) if plan else (frozenset(), frozenset())
        if (filled, used) in visited:
            continue
        visited.add((filled, used))
        longer = [
            (*plan, (world, card))
            for card, kind in fillers
            for world in empty
            if card not in used and world not in filled and kind in (None, world.good)
        ]
        if longer and len(plan) != cards:
            begun += reversed(longer)
        else:
            plans.setdefault(filled, plan)
    return list(plans.values())


def count_of(kind: Kind | None, worlds: Sequence[Card]) -> int:
    return sum(world.good == kind for world in worlds)


def cards_drawn(empire: Empire, card: Card, power: ProducePower, produced: Sequence[Card]) -> int:
    """`draw_if_most` draws later, when all players have produced."""
    match power.does:
        case "draw":
            return power.n
        case "draw_if_filled":
            return power.n if card in produced else 0
        case "draw_per_good":
            return count_of(power.only, produced)
        case "draw_per_kind":
            return len({world.good for world in produced})
        case "draw_per_world":
            return count_of(power.only, empire.good_worlds)
        case "refill" | "draw_if_most":
            return 0
