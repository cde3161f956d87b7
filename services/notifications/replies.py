"""Takes in mail. Only the seal in the address that it was sent to says whose it is; answers go to that player."""

import asyncio
import re
from dataclasses import dataclass, field
from uuid import UUID
from weakref import WeakValueDictionary

from starledger.domain.match.instants import DAY, HOUR, instant
from starledger.domain.match.referee import Clock
from starledger.domain.refusal import Refusal, is_outage
from starledger.infra.bus import Bus
from starledger.infra.mail.reading import Letter
from starledger.infra.store.database import Database, Statement, Write
from starledger.services import messages
from starledger.services.notifications.addressee import Addressee
from starledger.services.notifications.commands import Reply
from starledger.services.notifications.contacts import Contacts
from starledger.services.notifications.mailings import IN_A_DIGEST
from starledger.services.notifications.questions import Question
from starledger.services.notifications.queue import poke
from starledger.services.notifications.seals import Purpose, Seals, payload_of
from starledger.services.typed_answers import words_of

REMEMBERED = 60 * DAY
# Ends a loop with a robot that does not say that it is one.
ANSWERS_AN_HOUR = 30

_FROM_A_DIGEST = "A digest is about several matches, so your reply to it changed nothing. Reply to this mail instead."


@dataclass(frozen=True)
class _Sender:
    contact: Addressee
    purpose: Purpose
    question: Question | None = None


@dataclass(frozen=True)
class Replies:
    bus: Bus
    database: Database
    seals: Seals
    contacts: Contacts
    clock: Clock
    _locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def accepts(self, address: str) -> bool:
        return await self._sender(address) is not None

    async def take(self, letter: Letter) -> None:
        senders = [] if letter.automatic else [await self._sender(address) for address in letter.recipients[:20]]
        if sender := next(filter(None, senders), None):
            player = sender.contact.player
            async with self._locks.setdefault(player, asyncio.Lock()):
                if not await self.database.fetch(
                    "SELECT 1 FROM letters WHERE player = $1 AND id = $2", player, letter.id
                ):
                    await self._remember(player, letter, await self._read(sender, letter))

    async def _sender(self, address: str) -> _Sender | None:
        found = re.fullmatch(r"[^+@]*\+([A-Za-z2-7]{20,60})@.*", address)
        seal = found[1] if found else ""
        if question := Question.unpack(payload_of(seal)):
            sql = "SELECT player FROM deliveries WHERE topic = $1 AND kind = 'mail'"
            for (player,) in await self.database.fetch(sql, question.match.hex):
                contact = await self.contacts.of(player)
                if contact.confirmed and self.seals.holds(seal, "reply", contact):
                    return _Sender(contact, "reply", question)
        elif seal:
            purposes: tuple[Purpose, ...] = ("confirm", "digest")
            for purpose in purposes:
                if holder := await self.contacts.holder(seal, purpose):
                    return _Sender(holder, purpose)
        return None

    async def _read(self, sender: _Sender, letter: Letter) -> dict[str, str]:
        """What to write back, by match."""
        contact, question = sender.contact, sender.question
        words = words_of(letter.paragraphs[0][0]) if letter.paragraphs else ""
        if words == "unsubscribe":
            await self.contacts.unsubscribe(contact)
        elif sender.purpose == "confirm":
            if words.partition(" ")[0] in ("yes", "ja"):
                await self.contacts.confirm(contact)
        elif question is None:
            turns = await self.bus.request(messages.ListTurns(player=contact.player))
            return {UUID(turn["match"]).hex: _FROM_A_DIGEST for turn in turns[:IN_A_DIGEST]}
        elif remark := await self._carry_out(contact.player, question, letter):
            return {question.match.hex: remark}
        return {}

    async def _carry_out(self, player: str, question: Question, letter: Letter) -> str | None:
        try:
            view = await self.bus.request(messages.ReadView(match=question.match, player=player))
            return await Reply(self.bus, player, question, f"mail {letter.id[:32]}", view).carry_out(letter.paragraphs)
        except Refusal as refusal:
            if is_outage(refusal):
                raise
            return f"Your reply changed nothing. {refusal.detail:.2000}"

    async def _remember(self, player: str, letter: Letter, remarks: dict[str, str]) -> None:
        now = instant(self.clock())
        sql = "SELECT COUNT(*) FROM letters WHERE player = $1 AND topic != '' AND at > $2"
        if (await self.database.fetch(sql, player, now - HOUR))[0][0] >= ANSWERS_AN_HOUR:
            remarks = {}
        sql = "INSERT INTO letters VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING"
        statements: list[Statement] = [
            ("DELETE FROM letters WHERE player = $1 AND at < $2", player, now - REMEMBERED),
            (sql, player, letter.id, "", now, None),
        ]
        for topic, remark in remarks.items():
            statements += [(sql, player, letter.id, topic, now, remark), poke(player, topic, "mail", now)]
        await self.database.write(Write(statements))
