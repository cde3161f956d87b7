"""Matches that are stored in the middle of play."""

from starledger.infra.store.matches import MatchStore
from tests.support.matches import Sample


async def just_before(post, game, people, reached, bot_percent=100):
    """A match of bots, stored without the answer that leads there, and that answer as a command."""
    sample = Sample(game, len(people), 0, [person.id for person in people], bot_percent=bot_percent)
    *before, last = sample.play_until(lambda sample: any(map(reached, sample.prompts.values()))).events
    await MatchStore(post.database).append(sample.at(len(before)), before)
    # A match that was stored behind the server's back is announced when it starts.
    await post.stop()
    await post.start()
    command = {"id": "last", "prompt": last.prompt, "picks": last.facts[0]["answer"]}
    return str(sample.match.id), people[last.seat], command


async def asked(post, game, people, reached, bot_percent=100):
    """Such a match after that answer, the one person who is then awaited, and their mail."""
    match, mover, command = await just_before(post, game, people, reached, bot_percent)
    await mover.post(f"{match}/commands", command)
    (seat,) = (await mover.get(match))["waiting_for"]
    return match, people[seat], (await people[seat].new_mails())[-1]
