"""Ada's colony on a named planet, with its chain of events. An option is named by card and label, as in "2b1"."""

from starledger.domain.games.sternenkinder.campaign.cards.planets import progress
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import complete
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ACTIONS, OFFERS
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.orders import Order, carry_out
from starledger.domain.games.sternenkinder.campaign.state import holdings, ledger, planets, units
from tests.campaign.scene import Scene

PLENTY = 50


class Colony(Scene):
    """Starts in the orders step with 50 of everything.

    The first `cards` are revealed, and the options in `after` are completed for free, with their rewards.
    """

    def __init__(self, planet, cards=1, after="", level=1, **options):
        super().__init__(**{"planet_events": True} | options)
        self.planet, self.at = planet, self.colony(0, planet, level)
        for number in range(2, cards + 1):
            progress.reveal(self.use, number)
        self.complete(after).fund(0, PLENTY).jump("orders")

    @property
    def use(self):
        return holdings.use_at(self.g, f"{self.planet}-1", self.at)

    def get(self, counter):
        return progress.get(self.use, counter)

    def put(self, counter, value):
        progress.put(self.use, counter, value)
        return self

    def done(self, option):
        return progress.done(self.use, option)

    def complete(self, options):
        for option in options.split():
            complete(self.use, option)
        return self

    def id(self, option):
        return f"{self.planet}-{option[0]}-{option[1:]}"

    def can(self, option, seat=0):
        """Whether it can be ordered in the open step."""
        return self.id(option) in self.menu(seat)

    def take(self, option, seat=0, **details):
        """Orders it and submits, so the match runs on to its next question: after the orders step, the next round."""
        return self.order(seat, self.id(option), **details).submit()

    def do(self, option, seat=0, **details):
        """Orders it through the prompts and carries it out, but lets no time pass."""
        return self.act(self.id(option), seat, **details)

    def act(self, action, seat=0, /, **details):
        """The same for any action."""
        told = self.order(seat, action, **details).prompt(seat).args["orders"][-1]
        order = Order(ACTIONS[action], told["card"], told["at"], told["args"])
        offer = next((it for it in self.g.get(OFFERS[seat]) if it["action"] == action), None)
        assert carry_out(order._replace(offer=offer), self.g, seat) is None
        return self

    def end_round(self, times=1):
        """Runs the end phase, and waits for the next round's orders without having paid income or upkeep."""
        for _ in range(times):
            self.jump("end")
            if self.stage != "politics":
                self.next_round()
            self.jump("orders")
        return self

    def price(self, action, **details):
        return bills.price_of(ACTIONS[action], Use(self.g, 0, args=details))

    def spent(self, seat=0):
        """How far each account is below the 50 that it began with. A gain is negative."""
        return {good: PLENTY - amount for good, amount in self.stock(seat).items() if amount != PLENTY}

    @property
    def cards(self):
        return progress.revealed(self.use)

    @property
    def owner(self):
        return planets.owner(self.g, self.at)

    @property
    def level(self):
        return planets.level(self.g, self.at)

    @property
    def top_level(self):
        return planets.top_level(self.g, self.owner, self.at)

    @property
    def slots(self):
        return planets.slots(self.g, self.at)

    @property
    def buildings(self):
        return [(it["kind"].removesuffix("-building"), it["level"]) for it in self.g.get(planets.BUILDINGS[self.at])]

    @property
    def units(self):
        return [it["design"] for it in units.units_at(self.g, self.at)]

    def build(self, kind, level=1):
        """Here and in `buildings`, a resource building goes by its resource."""
        return self.building(0, kind if kind in planets.KINDS else f"{kind}-building", self.at, level)

    def station(self, design, count=1):
        return [self.unit(0, design, self.at) for _ in range(count)]

    def produced(self, good, **keywords):
        return ledger.produced(self.g, self.at, good, **keywords)

    def income(self, good, seat=0):
        return ledger.income(self.g, seat)[good]

    def upkeep(self, good, seat=0):
        return ledger.upkeep(self.g, seat)[good]

    def researcher(self, *parts):
        return self.unit(0, "research-ship", self.at, parts=list(parts))

    def overwhelm(self):
        """An army that beats whatever a card brings."""
        for design, count in (("tank", 14), ("heavy-infantry", 8), ("artillery", 10), ("air-force", 8)):
            self.station(design, count)
        return self
