"""Seeded matches of Roll for the Galaxy on a running server, for the tests of pages and mail."""

from starledger.domain.games.roll import GAME
from starledger.domain.kernel.simulation import bot_answer
from starledger.infra.store.matches import MatchStore
from tests.support.matches import Sample


def greedy_until(sample, reached):
    """The later seats answer first, so that seat 0 is the one left."""
    while not sample.match.has_ended and not reached(sample):
        name, prompt = max(sample.prompts.items(), key=lambda entry: entry[1].seat)
        sample.answer(name, bot_answer(sample.referee.play().run, prompt, "greedy", None))
    return sample


async def stored(server, players, seed, reached=lambda sample: True, **options):
    sample = greedy_until(Sample("roll", len(players), seed, [player.id for player in players], **options), reached)
    assert not sample.match.has_ended
    await MatchStore(server.database).append(sample.match, sample.events)
    return str(sample.match.id)


async def plays_on(player, match):
    """Answers as the greedy bot would, over the API, until nothing more is asked of this seat."""
    while (view := await player.get(match))["prompts"]:
        prompt = view["prompts"][0]
        command = {"id": prompt["id"], "prompt": prompt["id"], "picks": GAME.bots["greedy"](view, prompt)}
        await player.post(f"{match}/commands", command)
    return view
