"""A rating for each game: the fold of its results in the order in which they ended, however they arrive."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import orjson
from openskill.models import PlackettLuce, PlackettLuceRating

from starledger.infra.store.database import Database, Write
from starledger.services.messages import ListRatings, MatchChanged, Rating

BATCH = 100
LEADERS = 20

# On the scale that players know from chess.
_MODEL = PlackettLuce(mu=1500, sigma=500, beta=250, tau=5)


@dataclass
class _Ladder:
    skills: dict[str, PlackettLuceRating] = field(default_factory=lambda: defaultdict(_MODEL.rating))
    matches: Counter[str] = field(default_factory=Counter)
    # How many results it holds, and the last of them.
    results: int = 0
    last: tuple[str, str] = ("", "")

    def add(self, places: dict[str, int]) -> None:
        rated = _MODEL.rate([[self.skills[player]] for player in places], ranks=list(map(float, places.values())))
        self.skills.update((player, skill) for player, (skill,) in zip(places, rated, strict=True))
        self.matches.update(list(places))
        self.results += 1


def _places(update: MatchChanged) -> dict[str, int]:
    """Winners first, then by score; whoever resigned comes last."""
    listing, result = update.listing, update.listing["result"]
    assert result
    standings = {
        player: (bool(seated and seated["resigned"]), seat not in result["winners"], -result["scores"][seat])
        for seat, (player, seated) in enumerate(zip(update.rated, listing["players"], strict=True))
        if player
    }
    return {player: sorted(standings.values()).index(standing) for player, standing in standings.items()}


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ladders: dict[str, _Ladder] = defaultdict(_Ladder)
        self._lock = asyncio.Lock()

    async def follow(self, update: MatchChanged) -> None:
        if sum(map(bool, update.rated)) > 1:
            listing = update.listing
            row = update.match.hex, listing["game"], listing["ended"], orjson.dumps(_places(update)).decode()
            sql = "INSERT INTO results VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
            await self._database.write(Write([(sql, *row)], urgent=False))

    async def list(self, request: ListRatings) -> list[Rating]:
        await self._database.settle()
        async with self._lock:
            ladder = await self._caught_up(request.game)
            # By what a player has surely shown, so that one lucky match does not lead.
            order = sorted(ladder.skills, key=lambda player: (-ladder.skills[player].ordinal(), player))
            ratings: list[Rating] = []
            for rank, player in enumerate(order, 1):
                if rank <= LEADERS or player == request.player:
                    names = await self._database.fetch("SELECT name FROM players WHERE id = $1", player)
                    skill = ladder.skills[player]
                    ratings.append(
                        {
                            "rank": rank,
                            "name": names[0][0] if names else "A player of another server",
                            "rating": round(skill.mu),
                            "deviation": round(skill.sigma),
                            "matches": ladder.matches[player],
                            "you": player == request.player,
                        }
                    )
            return ratings

    async def _caught_up(self, game: str) -> _Ladder:
        ladder = self._ladders[game]
        sql = "SELECT COUNT(*) FROM results WHERE game = $1 AND (ended, match_id) <= ($2, $3)"
        if (await self._database.fetch(sql, game, *ladder.last))[0][0] != ladder.results:
            ladder = self._ladders[game] = _Ladder()
        sql = f"""SELECT ended, match_id, places FROM results WHERE game = $1 AND (ended, match_id) > ($2, $3)
            ORDER BY ended, match_id LIMIT {BATCH}"""
        while rows := await self._database.fetch(sql, game, *ladder.last):
            for ended, match, places in rows:
                ladder.add(orjson.loads(places))
                ladder.last = ended, match
            # SQLite answers without leaving the event loop.
            await asyncio.sleep(0)
        return ladder
