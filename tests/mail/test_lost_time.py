"""A mail that the server cannot send is tried again and costs no time; a player's own mailbox stalls nothing."""

import pytest

from tests.support.api import eventually
from tests.support.exports import verdict
from tests.support.post import prose_of

DAY = {"turn_seconds": 86400, "on_deadline": "forfeit"}


async def awaits_only(post, ada, ben):
    match = await post.seat(ada, ben, **DAY)
    await ben.move(match)
    await post.settled()
    return match


async def pass_hours(post, hours):
    for _ in range(hours // 6):
        await post.wait(hours=6)


@pytest.mark.parametrize(
    "refusal",
    [
        ("RCPT", "550 5.4.5 Daily user sending limit exceeded"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        ("RCPT", "554 5.7.1 <ada@example.org>: Relay access denied"),
        ("MAIL", "553 5.7.1 Not your address"),
        None,
    ],
)
async def test_time_in_which_no_mail_could_be_sent_is_given_back(post, ada, ben, refusal):
    if refusal:
        post.sink.refusals.update([refusal])
    else:
        await post.sink.stop()
    match = await awaits_only(post, ada, ben)
    await pass_hours(post, 72)
    assert (await ben.get(match))["status"] == "running"

    post.sink.refusals.clear()
    if not refusal:
        await post.sink.start()
    await post.wait(hours=1)
    assert "Your turn" in prose_of(await ada.one_mail())
    assert (await ben.get(match))["deadline"] == post.clock.after(days=1)
    await post.wait(hours=18)
    assert "Reminder" in prose_of(await ada.one_mail())
    await post.wait(hours=6)
    assert (await ben.get(match))["result"]["winners"] == [1]
    assert verdict((await ben.call("GET", f"{match}/export")).text) == (None, "ok", "ok")


async def test_a_reminder_that_cannot_be_sent_stops_the_clock_too(post, ada, ben):
    match = await awaits_only(post, ada, ben)
    await ada.one_mail()
    await post.sink.stop()
    await pass_hours(post, 48)
    await post.sink.start()
    await post.wait(hours=1)
    assert "Reminder" in prose_of(await ada.one_mail())
    assert (await ben.get(match))["deadline"] == post.clock.after(hours=6)


async def test_a_digest_that_cannot_be_sent_stops_the_clock_until_its_player_wants_none(post, ben):
    ada = await post.correspondent("Ada", notices="digest", digest_at="18:00")
    match = await awaits_only(post, ada, ben)
    await post.sink.stop()
    await pass_hours(post, 30)
    assert (await ben.get(match))["deadline"] == post.clock.after(hours=18)
    await ada.wishes(notices="none")
    # Such a stop is looked for at the start, and then every few seconds.
    await post.stop()
    await post.start()

    async def has_ended():
        await post.wait(hours=6)
        return (await ben.get(match))["result"]

    await eventually(has_ended)


@pytest.mark.parametrize(
    "refusal",
    [
        ("RCPT", "550 5.1.1 No such user"),
        ("RCPT", "550 No"),
        ("RCPT", "452 4.2.2 Over quota"),
        ("RCPT", "450 4.1.1 <relay@example.org>: unverified: host said: 554 5.7.1 Relay access denied"),
        ("DATA", "552 Mailbox full"),
    ],
)
async def test_a_broken_mailbox_gains_no_time(post, ada, ben, refusal):
    post.sink.refusals.update([refusal])
    match = await awaits_only(post, ada, ben)
    await pass_hours(post, 24)
    assert (await ben.get(match))["result"]["winners"] == [1]


async def test_a_refusal_that_may_be_anyones_fault_is_tried_again_and_gains_one_decision_at_most(post, ada, ben):
    post.sink.refusals["DATA"] = "554 5.7.1 Looks like spam"
    match = await awaits_only(post, ada, ben)
    for zone in ("Europe/Berlin", "UTC", "Europe/Paris"):
        await pass_hours(post, 12)
        await ada.wishes(zone=zone)
        assert (await ben.get(match))["status"] == "running"
    await pass_hours(post, 12)
    assert (await ben.get(match))["result"]["winners"] == [1]
