"""A tiny game with what Race lacks: dice behind screens, a run of secret answers, a peek, and any-time chat."""

from starledger.domain.kernel import (
    Counter,
    Die,
    Game,
    GameOptions,
    Layout,
    Marker,
    Option,
    Outcome,
    SeenBy,
    Zone,
    choose,
    first_of,
    number,
    sealed,
    text,
)

D6 = Die("d6", (1, 2, 3, 4, 5, 6))
PRIZES = Zone("prizes", SeenBy.NO_ONE)
WON = Zone("won", SeenBy.EVERYONE)
ROUND = Counter("round", SeenBy.EVERYONE)
POINTS = Counter("points", SeenBy.EVERYONE)
DICE = Marker("dice", SeenBy.OWNER, [])
BID = Counter("bid", SeenBy.EVERYONE)


class DiceOptions(GameOptions, frozen=True):
    max_rounds: int = 4


async def setup(table, options):
    table.create([f"prize-{value}" for value in range(1, 10)], PRIZES)
    table.shuffle(PRIZES)
    return "bid"


async def bid(table, options):
    async def place_bid(seat):
        table.set(DICE[seat], table.roll(D6, 2, seat=seat, secret=True))
        dice = [Option(f"die-{index}", str(face), face) for index, face in enumerate(table.get(DICE[seat]))]
        die = await choose(seat, "die", dice)
        table.set(BID[seat], die + await number(seat, "raise", 0, 2))

    table.add(ROUND, 1)
    await sealed({seat: place_bid(seat) for seat in table.seats})
    return "claim"


async def claim(table, options):
    leader = max(table.seats, key=lambda seat: table.get(BID[seat]))

    async def decide():
        table.show(table.top(PRIZES), PRIZES, leader)
        if await choose(leader, "claim", [Option("take", "Take it", True), Option("roll", "Roll instead", False)]):
            prize = table.top(PRIZES)
            table.move(prize, PRIZES, WON[leader])
            table.add(POINTS[leader], sum(int(piece[-1]) for piece in prize))
        else:
            table.add(POINTS[leader], sum(table.roll(D6, 2, seat=leader)))

    async def chat(seat):
        while True:
            table.note("said", seat=seat, text=await text(seat, "say", 1, 20, blocking=False))

    await first_of(decide(), *(chat(seat) for seat in table.seats))
    return "bid" if table.get(ROUND) < options.max_rounds else score(table, "rounds")


def score(table, reason):
    return Outcome.ranked([(table.get(POINTS[seat]),) for seat in table.seats], reason)


def word_fact(fact, names):
    return f"{names[fact['args']['seat']]}: {fact['args']['text']}" if fact["fact"] == "noted" else None


GAME = Game(
    id="dice",
    name="Dice Auction",
    rules_version=1,
    min_seats=2,
    max_seats=3,
    options=DiceOptions,
    layout=Layout(PRIZES, WON, ROUND, POINTS, DICE, BID),
    stages={"setup": setup, "bid": bid, "claim": claim},
    score=score,
    word_prompt=lambda kind, args: f"Your {kind}?",
    word_fact=word_fact,
)
