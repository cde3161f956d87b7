"""Sets up a position of Starfarers and plays from it, with dice and shakes that the test dictates."""

from contextlib import suppress
from types import SimpleNamespace

from starledger._core import Chance
from starledger.domain.games.starfarers import GAME
from starledger.domain.games.starfarers import layout as on
from starledger.domain.games.starfarers.friends import FRIEND
from starledger.domain.games.starfarers.mothership import MOTHERSHIP
from starledger.domain.games.starfarers.resources import hand_of, pay, take
from starledger.domain.games.starfarers.scoring import points
from starledger.domain.games.starfarers.shipyard import put_ship
from starledger.domain.games.starfarers.sight import Sight, chip_on, space_of
from starledger.domain.games.starfarers.stages.setup import setup
from starledger.domain.kernel import Table, name_of
from starledger.domain.kernel.draws import Draws
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.views import view_facts, view_prompt, view_table
from tests.support.matches import NAMES

# The colony point between Altair's ore and goods, and a point next to it that touches only the ore.
SITE, BESIDE = "x7y13", "x7y11"
OPEN_SPACE = "x11y11"


class LoadedDice:
    def __init__(self, seed):
        self.real, self.rolls = Chance(bytes([seed])), []
        self.shuffle = self.real.shuffle

    def stream(self, name, draw):
        if not self.rolls:
            return self.real.stream(name, draw)
        return SimpleNamespace(roll=lambda faces, count: self.rolls.pop(0))


class Scene:
    """The set-up, with seat 0 on turn and, unless `dealt`, with empty hands. Arrange it, `start` a stage, and `do`."""

    def __init__(self, seats=4, seed=0, dealt=False, first=0, **options):
        self.dice = LoadedDice(seed)
        self.rules = Rules(GAME, GAME.check_options(seats, options), seats, self.dice)
        self.table, self.run = Table(seats, Draws(self.dice), Position()), None
        self.dice.rolls = [] if first is None else [[first]]
        with suppress(StopIteration):
            setup(self.table, self.rules.options).send(None)
        self.space = space_of(self.table)
        for seat in () if dealt else range(seats):
            pay(self.table, seat, self.hand(seat))

    def give(self, seat, **cards):
        for resource, count in cards.items():
            spare = [card for card in self.table[on.RESERVE] if name_of(card) == resource]
            self.table.move(spare[: max(0, count - self.bank(resource))], on.RESERVE, on.BANK[resource])
            take(self.table, seat, [resource] * count)
        return self

    def stock(self, **cards):
        """Leaves so many in the bank."""
        for resource, count in cards.items():
            self.table.move(list(self.table[on.BANK[resource]][count:]), on.BANK[resource], on.RESERVE)
        return self

    def set(self, marker, value):
        self.table.set(marker, value)
        return self

    def fit(self, seat=0, **upgrades):
        for kind, count in upgrades.items():
            self.set(on.UPGRADES[kind][seat], count)
        return self

    def befriend(self, *names, seat=0):
        for name in names:
            base = on.BASE[FRIEND[name].people]
            self.table.move([self._find(name, base)], base, on.FRIENDS[seat])
        return self

    def ship(self, at, kind="colony", number="1", seat=0):
        put_ship(self.table, seat, number, at and {"kind": kind, "at": at})
        return self

    def lay(self, **faces):
        for name, face in faces.items():
            zone = on.CHIP[name.replace("_", "-")]
            self.table.destroy(list(self.table[zone]), zone)
            self.table.create([f"{face}#{name}"], zone)
        return self

    def worth(self, total, seat=0):
        """Adds cleared hazards until the seat has so many points."""
        missing = total - self.points(seat)
        self.table.create([f"ice-1#{seat}.{copy}" for copy in range(missing)], on.CLEARED[seat])
        return self

    def _find(self, name, zone):
        return next(piece for piece in self.table[zone] if name_of(piece) == name)

    def load(self, *rolls):
        """A sum of the two dice, or the balls of a shake."""
        for roll in rolls:
            faces = [MOTHERSHIP.faces.index(roll)] if isinstance(roll, str) else [roll // 2 - 1, (roll - 1) // 2]
            self.dice.rolls.append(faces)
        return self

    def start(self, stage, *rolls):
        self.load(*rolls).table.position.stage = stage
        self.run = Run(self.rules, self.table.position)
        self.table = self.run.table
        return self

    def fly(self, speed=3, number="1"):
        return self.set(on.BASE_SPEED, speed).start("flight").do(f"ship-{number}")

    def meet(self, card, *shakes):
        self.table.move([card], on.ENCOUNTERS, on.ENCOUNTERS)
        return self.start("shake", "black+blue", *shakes)

    def prompt(self, seat=None, kind=None):
        """Without a kind, the blocking one."""
        fitting = [p for p in self.run.prompts.values() if seat in (None, p.seat)]
        return next((p for p in fitting if (p.kind == kind if kind else p.blocking)), None)

    def options(self, seat=None, kind=None):
        return list(self.prompt(seat, kind).options)

    def do(self, *answers, seat=None, kind=None):
        """Each answer is option ids with spaces between them."""
        for answer in answers:
            self.run.answer(self.prompt(seat, kind).key, answer.split())
        return self

    def counter(self, seat, give, get):
        return (
            self.do("offer", seat=seat, kind="propose").do(give, seat=seat, kind="give").do(get, seat=seat, kind="get")
        )

    @property
    def asked(self):
        return [(prompt.seat, prompt.kind) for prompt in self.run.prompts.values() if prompt.blocking]

    @property
    def speed(self):
        return self.prompt().args["speed"]

    def get(self, marker):
        return self.table.get(marker)

    def hand(self, seat=0):
        return hand_of(self.table, seat)

    def bank(self, resource):
        return len(self.table[on.BANK[resource]])

    def points(self, seat=0):
        return points(self.table, seat)

    def at(self, number="1", seat=0):
        return self.get(on.SHIPS[seat]).get(number, {}).get("at")

    def view(self, seat, all_open=False):
        return view_table(self.table.position, GAME.layout, seat, all_open)

    def chip(self, planet, seat):
        return chip_on(Sight(self.view(seat)), planet)

    def log(self, seat=None):
        return "\n".join(filter(None, (GAME.word_fact(fact, NAMES) for fact in view_facts(self.table.facts, seat))))

    def sent(self, seat):
        prompts = [view_prompt(p, p.key, "") for p in self.run.prompts.values() if p.seat == seat]
        return self.view(seat), list(view_facts(self.table.facts, seat)), prompts
