"""Sets up positions of Race for the Galaxy and plays them through the real stages.

Cards are written as ids with spaces between. In a tableau, `gem-world*` holds a good. In a hand, `+3` stands for
three more cards whose faces do not matter.
"""

from dataclasses import dataclass

from starledger._core import Chance
from starledger.domain.games.race import GAME
from starledger.domain.games.race.cards import CARD, PIECES
from starledger.domain.kernel.layout import name_of
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.views import view_facts, view_prompt, view_table

NAMES = ["Ann", "Bob", "Cy", "Dee"]
ALL_PIECES = sorted(PIECES)
ACTION_FOR = {"explore": "explore-1-1", "consume": "consume-2x", "round_end": "produce", "actions": ""}


@dataclass(frozen=True)
class Player:
    tableau: str
    hand: str = ""
    # Without one, the player has no bonus in the stage at which play starts.
    chose: str = ""
    chips: int = 0


class Match:
    def __init__(self, seats, position=None, *, seed=0, skip_forced=(), **options):
        rules = Rules(GAME, GAME.check_options(seats, options), seats, Chance(str(seed).encode()), skip_forced)
        self.run = Run(rules, position)
        self.seats = [Seat(self, number) for number in range(seats)]

    def cards(self, zone):
        return [name_of(piece) for piece in self.run.table.position.zones.get(zone, [])]

    def value(self, key):
        return self.run.table.position.values.get(key, 0)

    @property
    def deck(self):
        """Top card first."""
        return self.cards("deck")[::-1]

    @property
    def discard(self):
        return self.cards("discard")

    @property
    def stage(self):
        return self.run.table.position.stage

    @property
    def stages(self):
        """Those begun since the position was set up."""
        return [fact["stage"] for fact in self.run.table.facts if fact["fact"] == "staged"]

    @property
    def asked(self):
        return {prompt.seat: prompt.kind for prompt in self.run.prompts.values()}

    @property
    def outcome(self):
        return self.run.outcome

    def view(self, seat=None):
        return view_table(self.run.table.position, GAME.layout, seat)

    def told(self, seat=None):
        return list(view_facts(self.run.table.facts, seat))

    def moves(self):
        return [(fact["source"], fact["zone"], fact["count"]) for fact in self.told() if fact["fact"] == "moved"]

    def log(self, seat=None):
        return [line for fact in self.told(seat) if (line := GAME.word_fact(fact, NAMES))]

    def has_every_card_once(self):
        return sorted(piece for zone in self.run.table.position.zones.values() for piece in zone) == ALL_PIECES

    def choose_actions(self, *actions):
        for seat, cards in zip(self.seats, actions, strict=True):
            seat.answer("action", cards)

    def idle_until(self, stage):
        """Everyone passes where that is allowed, and otherwise takes the first options."""
        while self.stage != stage and not self.outcome:
            seat = self.seats[min(self.asked)]
            if "pass" in seat.options:
                seat.passes()
            else:
                seat.take_first(seat.asked)


class Seat:
    def __init__(self, match, number):
        self.match, self.number = match, number

    @property
    def hand(self):
        return self.match.cards(f"hand:{self.number}")

    @property
    def tableau(self):
        return self.match.cards(f"tableau:{self.number}")

    @property
    def goods(self):
        """The worlds that hold one, once for each good."""
        return [world for world in self.tableau for _ in self.match.cards(f"good@{world}")]

    @property
    def chips(self):
        return self.match.value(f"chips:{self.number}")

    @property
    def asked(self):
        return self.match.asked.get(self.number)

    @property
    def prompt(self):
        (prompt,) = (prompt for prompt in self.match.run.prompts.values() if prompt.seat == self.number)
        return view_prompt(prompt, prompt.key, GAME.word_prompt(prompt.kind, prompt.args))

    @property
    def options(self):
        return [option["id"] for option in self.prompt["options"]]

    @property
    def bounds(self):
        return self.prompt["min"], self.prompt["max"]

    def answer(self, kind, answer=""):
        assert self.asked == kind
        self.match.run.answer(self.prompt["id"], answer.split() if isinstance(answer, str) else answer)
        assert self.match.has_every_card_once()

    def take_first(self, kind):
        least = self.prompt["min"]
        self.answer(kind, least if self.prompt["input"] == "number" else self.options[:least])

    def passes(self):
        self.answer(self.match.stage.removeprefix("second_"), "pass")

    def chooses(self, card):
        self.answer("develop" if CARD[card].type == "development" else "settle", card)

    def places(self, card, method=None):
        """Chooses, then pays with the first cards of the hand. The others must have chosen already."""
        self.chooses(card)
        if method:
            self.answer("method", method)
        if self.asked == "pay":
            self.take_first("pay")
        assert card in self.tableau


def start(stage, *players, deck="", deck_size=None, discard_size=None, pool=None, first_seat=0, round=1, **options):
    """A match at the checkpoint of `stage`. `deck` names its top cards.

    The cards not named go to the deck; past `deck_size` to the discard pile; past `discard_size` to the last hand.
    """
    free = list(PIECES)

    def take(card):
        piece = next(piece for piece in CARD[card].pieces if piece in free)
        free.remove(piece)
        return piece

    def spare(count):
        return [free.pop() for _ in range(count)]

    zones = {"deck": [take(card) for card in deck.split()]}
    values = {"pool": 12 * len(players) if pool is None else pool, "round": round, "first_seat": first_seat}
    for seat, player in enumerate(players):
        zones[f"tableau:{seat}"] = [take(card.rstrip("*")) for card in player.tableau.split()]
        zones[f"hand:{seat}"] = [take(card) for card in player.hand.split() if card[0] != "+"]
        values[f"chips:{seat}"] = player.chips
        if stage != "actions":
            values[f"actions:{seat}"] = player.chose.split() or ["develop" if stage == "explore" else "explore-5"]
    for seat, player in enumerate(players):
        zones[f"hand:{seat}"] += spare(sum(int(card) for card in player.hand.split() if card[0] == "+"))
        zones |= {f"good@{card[:-1]}": spare(1) for card in player.tableau.split() if card[-1] == "*"}
    zones["deck"] += spare(len(free) if deck_size is None else deck_size - len(zones["deck"]))
    zones["deck"].reverse()
    zones["discard"] = sorted(spare(len(free) if discard_size is None else discard_size))
    zones[f"hand:{len(players) - 1}"] += free
    match = Match(len(players), Position(stage, {key: zone for key, zone in zones.items() if zone}, values), **options)
    assert match.has_every_card_once()
    return match


def alone(stage, tableau, hand="", chose="", chips=0, **table):
    """Seat 0, facing a rival who selected the phase and has nothing to play in it."""
    world = next(world for world in ("new-sparta", "epsilon-eridani", "old-earth") if world not in tableau + hand)
    rival = Player(world, chose=ACTION_FOR.get(stage, stage))
    return start(stage, Player(tableau, hand, chose, chips), rival, skip_forced={1}, **table).seats[0]


def price(tableau, card, method=None, chose=""):
    """Places the card from a full hand and counts the cards paid. None if it cannot be chosen."""
    ann = alone("develop" if CARD[card].type == "development" else "settle", tableau, f"{card} +8", chose)
    if card not in ann.options:
        return None
    ann.places(card, method)
    return sum(count for *route, count in ann.match.moves() if route == ["hand:0", "discard"])


def final_score(tableau, chips=0):
    return alone("round_end", tableau, chips=chips, pool=0).match.outcome.scores[0]


def worlds(count):
    """Worlds to fill a tableau. They have no powers and make no goods unless refilled."""
    plain = (
        "destroyed-world asteroid-belt pre-sentient-race radioactive-world deserted-alien-outpost "
        "deserted-alien-colony deserted-alien-library alien-robot-sentry aquatic-uplift-race reptilian-uplift-race "
        "rebel-base"
    )
    return " ".join(plain.split()[:count])
