"""What the seats of a match say to one another. It is no part of the log, so it can go on after the end."""

import secrets
from contextlib import suppress
from uuid import UUID

from starledger.domain.match.referee import Clock
from starledger.domain.refusal import Code, Refusal, unavailable
from starledger.infra.bus import Bus
from starledger.infra.store.database import Conflict, Database, Write
from starledger.services.messages import ChatLine, ReadChat, ReadView, Said, Say

MAX_LINES = 5000
PAGE = 200
ATTEMPTS = 5

_LINES = "SELECT number, seat, name, said, at FROM chat WHERE match_id = $1 AND "


class Chat:
    def __init__(self, bus: Bus, database: Database, clock: Clock) -> None:
        self._bus, self._database, self._clock = bus, database, clock

    async def say(self, request: Say) -> ChatLine:
        view = await self._bus.request(ReadView(match=request.match_id, player=request.player))
        seat = view["seat"]
        speaker = None if seat is None else view["players"][seat]
        if seat is None or speaker is None:
            raise Refusal(Code.NO_SEAT, "Only those with a seat can chat.")
        match, key = request.match_id.hex, f"{request.player} {request.key or secrets.token_hex(16)}"
        for _ in range(ATTEMPTS):
            for line in await self._lines(request.match_id, "key = $2", key):
                if line["text"] != request.text:
                    raise Refusal(Code.ID_REUSED, f"You have already used {request.key!r} for a different line.")
                await self._bus.publish(Said(match=request.match_id, number=line["number"]))
                return line
            ((last,),) = await self._database.fetch("SELECT MAX(number) FROM chat WHERE match_id = $1", match)
            if (last or 0) >= MAX_LINES:
                raise Refusal(Code.NOT_ALLOWED, f"The chat of this match has its limit of {MAX_LINES:,} lines.")
            row = match, (last or 0) + 1, key, seat, speaker["name"], request.text, self._clock()
            with suppress(Conflict):
                await self._database.write(Write([("INSERT INTO chat VALUES ($1, $2, $3, $4, $5, $6, $7)", *row)]))
        raise unavailable("Too many are chatting at once.")

    async def read(self, request: ReadChat) -> list[ChatLine]:
        await self._bus.request(ReadView(match=request.match_id, player=request.player, invitation=request.invitation))
        if request.after is None:
            return (await self._lines(request.match_id, f"number > $2 ORDER BY number DESC LIMIT {PAGE}", 0))[::-1]
        return await self._lines(request.match_id, f"number > $2 ORDER BY number LIMIT {PAGE}", request.after)

    async def _lines(self, match: UUID, which: str, value: int | str) -> list[ChatLine]:
        return [
            {"number": number, "seat": seat, "name": name, "text": text, "at": at}
            for number, seat, name, text, at in await self._database.fetch(_LINES + which, match.hex, value)
        ]
