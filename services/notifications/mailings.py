"""The mail that goes out: confirmations, turns and digests."""

from dataclasses import dataclass, replace
from uuid import UUID

from starledger.domain.match.instants import instant
from starledger.domain.match.referee import Clock
from starledger.infra.bus import Bus
from starledger.infra.mail.outbound import Mailer
from starledger.infra.store.database import Database, Write
from starledger.infra.zones import next_time_of_day
from starledger.services import messages
from starledger.services.notifications.composing import Composer
from starledger.services.notifications.contacts import Addressee
from starledger.services.notifications.queue import Job, Next
from starledger.services.notifications.reports import Reports
from starledger.services.notifications.situations import Situation, situation_of, view_of
from starledger.services.notifications.timing import AFTER_A_VISIT, Told, notice_due

IN_A_DIGEST = 20

_DIGEST = """INSERT INTO deliveries (player, topic, kind, due) VALUES ($1, '', 'digest', $2)
    ON CONFLICT (player, topic, kind) DO UPDATE SET due = COALESCE(deliveries.due, excluded.due)"""
_ANSWERED = "UPDATE letters SET remark = NULL WHERE player = $1 AND id = $2 AND topic = $3"


@dataclass(frozen=True)
class Mailings:
    bus: Bus
    database: Database
    mailer: Mailer
    composer: Composer
    reports: Reports
    clock: Clock

    async def ask_to_confirm(self, job: Job) -> Next:
        contacts, settings = self.reports.contacts, self.reports.settings
        contact = await contacts.of(job.player)
        if contact.address and not contact.confirmed and await contacts.may_ask(contact):
            seal = self.reports.seals.make("confirm", contact.player, contact.address)
            name = (await self.bus.request(messages.ReadPlayer(player=job.player))).name
            content = {"name": name, "link": settings.link(f"/mail/confirm/{seal}")}
            subject, reply_to = "Confirm your address for starledger", settings.address_with(seal)
            await self.mailer.send(self.composer.compose(contact, subject, "confirm", reply_to, confirmation=content))
            await contacts.has_asked(contact)
        return Next({})

    async def tell(self, job: Job) -> Next:
        """One mail with how the match stands now, however much has happened or been asked since the last."""
        contact, now = await self.reports.contacts.of(job.player), instant(self.clock())
        view = await view_of(self.bus, job) if contact.confirmed else None
        # A match that ended before its player had an address is no news.
        if view is None or (view["seed"] and not job.note):
            return Next(job.note)
        if await self.reports.orders.carry_out(job.player, view):
            return Next(job.note)
        situation, told, wishes = situation_of(view), Told(**job.note), contact.wishes
        told = told if told.to == contact.address else Told(to=contact.address)
        digested = wishes.notices == "digest" and situation.kind in ("turn", "vote")
        earliest = None if digested else job.looked_at + AFTER_A_VISIT

        def due() -> int | None:
            return None if wishes.notices == "none" else notice_due(situation, told, earliest, now, wishes)

        sql = "SELECT id, remark FROM letters WHERE player = $1 AND topic = $2 AND remark IS NOT NULL ORDER BY at, id"
        remarks = {letter: remark for letter, remark in await self.database.fetch(sql, job.player, job.topic)}  # noqa: C416
        if remarks or due() == now:
            await self._send(contact, situation, replace(told, seen=max(told.seen, job.looked)), remarks)
            told = told.after(situation, now)
        elif digested and told.key != situation.key:
            await self.database.write(
                Write([(_DIGEST, job.player, next_time_of_day(wishes.digest_at, wishes.zone, now))])
            )
        return Next(told.as_note(), due())

    async def digest(self, job: Job) -> Next:
        """Its note has the last version that it has covered of each match."""
        contact, reports, covered = await self.reports.contacts.of(job.player), [], {}
        if not contact.confirmed or contact.wishes.notices != "digest":
            return Next(job.note)
        turns = await self.bus.request(messages.ListTurns(player=job.player))
        for turn in sorted(turns, key=lambda turn: turn["deadline"] or "~")[:IN_A_DIGEST]:
            topic = UUID(turn["match"]).hex
            view = await view_of(self.bus, replace(job, topic=topic))
            if view and (situation := situation_of(view)).kind in ("turn", "vote"):
                reports.append(await self.reports.about(contact, situation, job.note.get(topic, 0)))
                covered[topic] = view["version"]
        if reports:
            settings = self.reports.settings
            general = settings.address_with(self.reports.seals.make("digest", contact.player, contact.address))
            subject = f"{len(turns)} matches wait for you" if len(reports) > 1 else reports[0]["title"]
            reply_to = general if len(reports) > 1 else reports[0]["reply_to"]
            thread = None if len(reports) > 1 else next(iter(covered))
            identity = f"digest {sorted(covered.items())}"
            await self.mailer.send(self.composer.compose(contact, subject, identity, reply_to, thread, reports=reports))
        return Next(covered)

    async def _send(self, contact: Addressee, situation: Situation, told: Told, remarks: dict[str, str]) -> None:
        report, thread = await self.reports.about(contact, situation, told.seen), situation.question.match.hex
        reminding = told.key == situation.key and not remarks
        identity = f"{thread} {situation.key} {situation.deadline if reminding else ''} {list(remarks)}"
        said = ["Reminder: your time is running out."] if reminding else list(dict.fromkeys(remarks.values()))
        message = self.composer.compose(
            contact,
            report["title"],
            identity,
            report["reply_to"],
            thread,
            bool(remarks),
            reports=[report],
            remarks=said,
        )
        await self.mailer.send(message)
        if remarks:
            await self.database.write(Write([(_ANSWERED, contact.player, letter, thread) for letter in remarks]))
