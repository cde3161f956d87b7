"""Sets up positions of Roll for the Galaxy and plays them through the real stages.

Tiles are written as the ids of their sides and dice as colours, with spaces between. Stacks run from the top. In a
tableau, `gem-world:blue` holds a blue good. In a roll, `red:wild` is a red die that shows a Wild.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count
from types import SimpleNamespace

from starledger._core import Chance
from starledger.domain.games.roll import GAME
from starledger.domain.games.roll.dice import KINDS, PHASES
from starledger.domain.games.roll.tiles import BAG_TILES, SIDE, phase_of, side_of
from starledger.domain.kernel import name_of, number
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.views import view_facts, view_prompt, view_table

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]
# For a player whose tableau names no world.
BARE_WORLDS = ["doomed-world", "destroyed-colony", "alien-rosetta-stone-world", "hidden-fortress", "new-sparta"]


@dataclass(frozen=True)
class Player:
    tableau: str = ""
    developments: str = ""
    worlds: str = ""
    credits: int = 1
    chips: int = 0
    roll: str = ""
    cup: str = ""
    citizenry: str = ""
    # The dice that lie on the two stacks.
    developers: str = ""
    settlers: str = ""
    # The columns.
    explore: str = ""
    develop: str = ""
    settle: str = ""
    produce: str = ""
    ship: str = ""


class LoadedChance:
    """Gives each stream's first rolls as listed, and leaves the rest to chance."""

    def __init__(self, rolls, seed):
        self.rolls, self.real = rolls, Chance(str(seed).encode())
        self.shuffle = self.real.shuffle

    def stream(self, name, draw):
        rolls = self.rolls.get(name, [])
        return SimpleNamespace(roll=lambda *_: rolls[draw]) if draw < len(rolls) else self.real.stream(name, draw)


async def _pause(table, options):
    await number(0, "paused", 0, 1)


class Match:
    def __init__(self, seats, position=None, *, play=None, rolls=None, seed=0, skip_forced=(), **options):
        """Stops at the start of any stage that `play` does not name."""
        stages = {name: stage if not play or name in play.split() else _pause for name, stage in GAME.stages.items()}
        chance = LoadedChance(rolls or {}, seed)
        rules = Rules(replace(GAME, stages=stages), GAME.check_options(seats, options), seats, chance, skip_forced)
        self.run = Run(rules, position)
        self.seats = [Seat(self, seat) for seat in range(seats)]
        self.check_components()

    def pieces(self, zone):
        return [name_of(piece) for piece in self.run.table.position.zones.get(zone, [])]

    def value(self, key):
        return self.run.table.position.values.get(key, 0)

    @property
    def stage(self):
        return self.run.table.position.stage

    @property
    def stages(self):
        """Those begun since the position was set up."""
        return [fact["stage"] for fact in self.facts("staged")]

    @property
    def asked(self):
        return {prompt.seat: prompt.kind for prompt in self.run.prompts.values() if prompt.kind != "paused"}

    @property
    def outcome(self):
        return self.run.outcome

    def facts(self, kind):
        return [fact for fact in self.run.table.facts if fact["fact"] == kind]

    def view(self, seat=None):
        return view_table(self.run.table.position, GAME.layout, seat)

    def told(self, seat=None):
        return list(view_facts(self.run.table.facts, seat))

    def log(self, seat=None):
        return [line for fact in self.told(seat) if (line := GAME.word_fact(fact, NAMES))]

    def check_components(self):
        pieces = Counter(name_of(piece) for zone in self.run.table.position.zones.values() for piece in zone)
        assert all(pieces[colour] + self.value(f"supply@{colour}") == kind.count for colour, kind in KINDS.items())
        assert all(pieces[tile] == 1 for tile in BAG_TILES)


class Seat:
    def __init__(self, match, number):
        self.match, self.number = match, number

    def dice(self, zone, place=None):
        return " ".join(sorted(self.match.pieces(f"{zone}:{self.number}" + (f"@{place}" if place else ""))))

    def _sides(self, zone, phase):
        return [side_of(tile, phase).id for tile in self.match.pieces(f"{zone}:{self.number}@{phase}")]

    cup = property(lambda self: self.dice("cup"))
    citizenry = property(lambda self: self.dice("citizenry"))
    developers = property(lambda self: self.dice("builders", "develop"))
    settlers = property(lambda self: self.dice("builders", "settle"))
    developments = property(lambda self: " ".join(self._sides("stack", "develop")[::-1]))
    worlds = property(lambda self: " ".join(self._sides("stack", "settle")[::-1]))
    tableau = property(lambda self: self._sides("tableau", "develop") + self._sides("tableau", "settle"))
    drawn = property(lambda self: self.match.pieces(f"drawn:{self.number}"))
    credits = property(lambda self: self.match.value(f"credits:{self.number}"))
    chips = property(lambda self: self.match.value(f"chips:{self.number}"))
    asked = property(lambda self: self.match.asked.get(self.number))
    options = property(lambda self: [option["id"] for option in self.prompt["options"]])
    bounds = property(lambda self: (self.prompt["min"], self.prompt["max"]))

    @property
    def columns(self):
        return {face: dice for face in (*PHASES, "wild") if (dice := self.dice("column", face))}

    def goods(self, world):
        return self.dice("goods", SIDE[world].tile)

    @property
    def prompt(self):
        (prompt,) = (prompt for prompt in self.match.run.prompts.values() if prompt.seat == self.number)
        return view_prompt(prompt, prompt.key, GAME.word_prompt(prompt.kind, prompt.args))

    def offered(self, prefix):
        return {option.removeprefix(prefix).lstrip("-") for option in self.options if option.startswith(prefix)}

    def does(self, *answers):
        """Answers one prompt after another. Each answer is option ids with spaces between."""
        for answer in answers:
            self.match.run.answer(self.prompt["id"], answer.split())
            self.match.check_components()
        return self

    def places_all(self):
        while self.asked == "place":
            self.does(self.options[0])
        return self


def _lay_out(seat, player, zones, values):
    numbers = count(1)

    def dice(colours):
        return sorted(f"{colour}#{seat}.{next(numbers)}" for colour in colours)

    tableau = [entry.split(":") for entry in player.tableau.split()]
    if not any(phase_of(SIDE[side]) == "settle" for side, *_ in tableau):
        tableau.append([BARE_WORLDS[seat]])
    for side, *goods in tableau:
        zones.setdefault(f"tableau:{seat}@{phase_of(SIDE[side])}", []).append(SIDE[side].tile)
        zones[f"goods:{seat}@{SIDE[side].tile}"] = dice(goods)
    for phase, stack, lying in (
        ("develop", player.developments, player.developers),
        ("settle", player.worlds, player.settlers),
    ):
        assert all(phase_of(SIDE[side]) == phase for side in stack.split())
        zones[f"stack:{seat}@{phase}"] = [SIDE[side].tile for side in reversed(stack.split())]
        zones[f"builders:{seat}@{phase}"] = dice(lying.split())
    zones |= {f"column:{seat}@{phase}": dice(getattr(player, phase).split()) for phase in PHASES}
    zones[f"cup:{seat}"] = dice(player.cup.split() + [die.split(":")[0] for die in player.roll.split()])
    zones[f"citizenry:{seat}"] = dice(player.citizenry.split())
    values |= {f"credits:{seat}": player.credits, f"chips:{seat}": player.chips}


def _loaded(roll):
    dice = [die.split(":") for die in roll.split()]
    colours = sorted({colour for colour, _ in dice})
    return [[KINDS[colour].faces.index(face) for own, face in dice if own == colour] for colour in colours]


def start(play, *players, bag="", bag_size=None, pool=None, first_seat=0, round=1, spare="explore", **options):
    """A match at the first of the stages in `play`, whose phases are the active ones.

    `bag` names the tiles that seat 0 draws, by either side. The tiles not named fill the bag; past
    `bag_size` they lie in the box. `spare` is the face of the extra die for two.
    """
    stages, zones = play.split(), {}
    values = {"pool": 12 * len(players) if pool is None else pool, "round": round, "first_seat": first_seat}
    values["active"] = [] if stages[0] == "assign" else [phase for phase in PHASES if phase in stages]
    for seat, player in enumerate(players):
        _lay_out(seat, player, zones, values)
    used = Counter(name_of(piece) for zone in zones.values() for piece in zone)
    named = [SIDE[side].tile for side in bag.split()]
    tiles = named + [tile for tile in BAG_TILES if tile not in used and tile not in named]
    zones["bag"], zones["box"] = tiles[:bag_size], [] if bag_size is None else tiles[bag_size:]
    zones["bag"].reverse()
    values |= {f"supply@{colour}": kind.count - used[colour] for colour, kind in KINDS.items()}
    rolls = {f"dice:{seat}": _loaded(player.roll) for seat, player in enumerate(players)}
    rolls["dice"] = _loaded(f"white:{spare}")
    position = Position(stages[0], {key: zone for key, zone in zones.items() if zone}, values)
    match = Match(len(players), position, play=play, rolls=rolls, **options)
    # Dealing a share has turned the named tiles over.
    match.run.table.position.zones.get("share:0", []).reverse()
    return match


def alone(play, tableau="", *, table=None, **player):
    """Seat 0, facing a rival with one die and nothing to do."""
    rival = Player(roll="white:explore") if play.startswith("assign") else Player(cup="white")
    return start(play, Player(tableau, **player), rival, **(table or {})).seats[0]


def reveal(seat):
    """Ends this seat's assignment and that of its rival, who selects Explore."""
    seat.does("done").match.seats[1].does("explore-with-white-explore", "done")
    return seat


def final_score(tableau, **player):
    return alone("manage", tableau, table={"pool": 0}, **{"cup": "white"} | player).match.outcome.scores[0]


def plain_worlds(count):
    """To fill a tableau."""
    plain = "alpha-centauri ancient-race damaged-alien-factory earths-lost-colony epsilon-eridani old-earth"
    more = "separatist-colony space-mall wormhole-station pilgrimage-world meteorite-planet aquatic-uplift-world"
    return " ".join(f"{plain} {more}".split()[:count])
