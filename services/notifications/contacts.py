"""How each player is reached. An address gets one mail that asks for confirmation, and until then no other."""

from uuid import UUID

from starledger.domain.match.instants import DAY, instant
from starledger.domain.match.referee import Clock
from starledger.domain.refusal import Code, Refusal
from starledger.infra.bus import Bus
from starledger.infra.store.database import Database, Statement, Write
from starledger.infra.webhooks import Webhooks, new_secret
from starledger.services import messages
from starledger.services.messages import Wishes
from starledger.services.notifications.addressee import Addressee
from starledger.services.notifications.queue import poke, poke_channels, poke_confirmations
from starledger.services.notifications.seals import PLAYER_ID, Purpose, Seals, payload_of

SEAT_LINK_DAYS = 35
MATCHES = 1000

_STORE = """INSERT INTO contacts VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player) DO UPDATE
    SET wishes = excluded.wishes, address = excluded.address, confirmed = excluded.confirmed,
    secret = excluded.secret"""


class Contacts:
    def __init__(self, bus: Bus, database: Database, seals: Seals, webhooks: Webhooks, clock: Clock) -> None:
        self._bus, self._database, self._seals, self._webhooks, self._clock = bus, database, seals, webhooks, clock

    async def of(self, player: str) -> Addressee:
        sql = "SELECT wishes, confirmed, secret FROM contacts WHERE player = $1"
        for wishes, confirmed, secret in await self._database.fetch(sql, player):
            return Addressee(player, Wishes.model_validate_json(wishes), bool(confirmed), secret)
        return Addressee(player, Wishes())

    async def read(self, request: messages.ReadContact | messages.SetContact) -> messages.Contact:
        contact = await self.of(request.player)
        sql = "SELECT kind, MAX(failure) FROM deliveries WHERE player = $1 AND failure IS NOT NULL GROUP BY kind"
        failures = dict(map(tuple, await self._database.fetch(sql, request.player)))
        return messages.Contact(
            **dict(contact.wishes),
            email_confirmed=contact.confirmed,
            webhook_secret=contact.secret if contact.wishes.webhook else None,
            # What the mail server said is for the operator.
            failures={
                kind: cause if kind == "webhook" else "It could not be sent." for kind, cause in failures.items()
            },
        )

    async def change(self, request: messages.SetContact) -> messages.Contact:
        old = await self.of(request.player)
        wishes = Wishes.model_validate(dict(old.wishes) | request.changes)
        if (wishes.quiet_from is None) != (wishes.quiet_until is None):
            raise Refusal(Code.BAD_REQUEST, "Quiet hours need both a start and an end.")
        same_hook = wishes.webhook == old.wishes.webhook
        if wishes.webhook and not same_hook:
            await self._webhooks.check(wishes.webhook)
        confirmed = old.confirmed and (wishes.email or "").casefold() == old.address.casefold()
        await self._store(Addressee(old.player, wishes, confirmed, (same_hook and old.secret) or new_secret()))
        return await self.read(request)

    async def holder(self, seal: str, purpose: Purpose) -> Addressee | None:
        """For a seal that begins with its player."""
        contact = await self.of(payload_of(seal)[:PLAYER_ID].hex())
        return contact if contact.address and self._seals.holds(seal, purpose, contact) else None

    def seat_seal(self, contact: Addressee, match: UUID) -> str:
        last_day = instant(self._clock()) // DAY + SEAT_LINK_DAYS
        payload = bytes.fromhex(contact.player) + match.bytes + last_day.to_bytes(3)
        return self._seals.make("seat", contact, payload)

    async def follow_link(self, request: messages.FollowLink) -> messages.LinkTarget:
        contact = await self.holder(request.seal, request.purpose)
        if contact is None:
            raise Refusal(Code.BAD_LINK, "This link is incomplete, or the player has changed their mail address since.")
        if request.purpose == "seat":
            rest = payload_of(request.seal)[PLAYER_ID:]
            if int.from_bytes(rest[16:]) < instant(self._clock()) // DAY:
                raise Refusal(Code.BAD_LINK, "This link has expired. Reply `status` to its mail to get a new one.")
            return {"player": contact.player, "match": str(UUID(bytes=rest[:16]))}
        if request.act:
            await (self.confirm(contact) if request.purpose == "confirm" else self.unsubscribe(contact))
        return {"player": contact.player, "match": None}

    async def confirm(self, contact: Addressee) -> None:
        address = contact.address.casefold()
        answered: Statement = ("DELETE FROM unconfirmed WHERE address = $1 AND player = $2", address, contact.player)
        next_in_line = poke_confirmations(address, instant(self._clock()))
        await self._store(Addressee(contact.player, contact.wishes, True, contact.secret), answered, next_in_line)

    async def unsubscribe(self, contact: Addressee) -> None:
        await self.change(messages.SetContact(player=contact.player, changes={"notices": "none"}))

    async def may_ask(self, contact: Addressee) -> bool:
        """Whether this player has the one request that the address may get, and it has yet to go out."""
        address = contact.address.casefold()
        sql = "INSERT INTO unconfirmed VALUES ($1, $2, 0) ON CONFLICT DO NOTHING"
        await self._database.write(Write([(sql, address, contact.player)]))
        sql = "SELECT 1 FROM unconfirmed WHERE address = $1 AND player = $2 AND sent = 0"
        return bool(await self._database.fetch(sql, address, contact.player))

    async def has_asked(self, contact: Addressee) -> None:
        sql = "UPDATE unconfirmed SET sent = 1 WHERE address = $1"
        await self._database.write(Write([(sql, contact.address.casefold())]))

    async def _store(self, contact: Addressee, *more: Statement) -> None:
        player, wishes, now = contact.player, contact.wishes, instant(self._clock())
        row = player, wishes.model_dump_json(), contact.address.casefold(), int(contact.confirmed), contact.secret
        statements: list[Statement] = [
            (_STORE, *row),
            ("DELETE FROM channels WHERE player = $1", player),
            ("DELETE FROM deliveries WHERE player = $1 AND kind = 'digest'", player),
            ("UPDATE deliveries SET failure = NULL, attempts = 0 WHERE player = $1", player),
            *more,
        ]
        wanted = {"mail": contact.confirmed and wishes.notices != "none", "webhook": bool(wishes.webhook)}
        statements += [
            ("INSERT INTO channels VALUES ($1, $2) ON CONFLICT DO NOTHING", player, kind)
            for kind in wanted
            if wanted[kind]
        ]
        if contact.address and not contact.confirmed:
            statements.append(poke(player, "", "confirmation", now))
        if any(wanted.values()):
            ask = messages.ListMatches(player=player, mine=True, status="running", limit=MATCHES, offset=0)
            statements += [poke_channels(player, UUID(match["id"]).hex, now) for match in await self._bus.request(ask)]
        await self._database.write(Write(statements))
