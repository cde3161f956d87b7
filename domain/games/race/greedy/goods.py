"""What Consume and Produce bring a tableau, by rules of thumb that are cheap enough to apply to every card."""

from collections.abc import Iterable
from typing import NamedTuple

from starledger.domain.games.race.cards import Card
from starledger.domain.games.race.consumption import Gain, Goods, gain, selections
from starledger.domain.games.race.empire import Empire
from starledger.domain.games.race.powers import ConsumePower
from starledger.domain.games.race.production import cards_drawn, refill_plans


class Rates(NamedTuple):
    """What a printed VP and a drawn card are worth in one Consume phase."""

    vp: float
    card: float

    def of(self, gained: Gain) -> float:
        return self.vp * gained.vp + self.card * gained.cards


def best_use(
    empire: Empire, powers: Iterable[ConsumePower], goods: Goods, rates: Rates
) -> tuple[ConsumePower, Goods] | None:
    """The power that pays most for each good, and the goods to give it. None if no power takes any."""
    cheapest_first = tuple(sorted(goods, key=empire.sale_price))
    uses = []
    for power in powers:
        for taken in selections(power, cheapest_first):
            if taken:
                uses.append((power, taken))
            # Only a sale pays more for better goods.
            if power.does not in ("sell", "sell_with_extras"):
                break

    def merit(use: tuple[ConsumePower, Goods]) -> tuple[float, bool]:
        power, taken = use
        # Among equals a choosy power goes first, since the others can take what it leaves.
        return rates.of(gain(empire, power, taken)) / len(taken), power.only is not None

    return max(uses, key=merit, default=None)


def consumed(empire: Empire, goods: Goods, rates: Rates) -> tuple[float, Goods]:
    """What the consume powers are worth with these goods, and the goods that they leave."""
    powers = [power for _, power in empire.consume]
    total = sum(rates.card * power.cards for power in powers if power.does == "draw")
    while goods and (use := best_use(empire, powers, goods, rates)):
        power, taken = use
        total += rates.of(gain(empire, power, taken))
        powers.remove(power)
        goods = tuple(world for world in goods if world not in taken)
    return total, goods


def produced(empire: Empire, goods: Goods, bonus: bool) -> tuple[Goods, int]:
    """The worlds that a Produce phase fills, and the number of cards that it draws."""
    empty = [world for world in empire.good_worlds if world not in goods]
    filled = [world for world in empty if world.manner == "production"]
    if windfalls := [world for world in empty if world.manner == "windfall"]:
        refills = ([world for world, _ in plan] for plan in refill_plans(empire, windfalls, bonus))
        filled += max(refills, key=lambda worlds: price_of(empire, worlds))
    return tuple(filled), sum(cards_drawn(empire, card, power, filled) for card, power in empire.produce)


def price_of(empire: Empire, worlds: Iterable[Card]) -> int:
    return sum(empire.sale_price(world) for world in worlds)
