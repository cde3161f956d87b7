"""Seeded matches of Starfarers on a running server."""

from starledger.domain.games.starfarers import GAME
from starledger.domain.kernel.simulation import bot_answer
from starledger.infra.store.matches import MatchStore
from tests.support.matches import Sample


def greedy_until(sample, reached):
    """As on a server, the bots see to offers first."""
    while not sample.match.has_ended and not reached(sample):
        name, prompt = min(sample.prompts.items(), key=lambda entry: entry[1].blocking)
        sample.answer(name, bot_answer(sample.referee.play().run, prompt, "greedy", None))
    return sample


async def stored(server, seed, reached, seats=3, **options):
    players = [await server.player() for _ in range(seats)]
    sample = greedy_until(Sample(GAME, seats, seed, [player.id for player in players], **options), reached)
    assert not sample.match.has_ended
    await MatchStore(server.database).append(sample.match, sample.events)
    return str(sample.match.id), players


def hand(view):
    return view["table"]["zones"].get(f"hand:{view['seat']}", {}).get("pieces", [])


def bargain(sample):
    """When seat 0 is about to trade: a card of its hand, and another resource that both others hold."""
    if not any((prompt.seat, prompt.kind) == (0, "act") for prompt in sample.prompts.values()):
        return None
    own, one, other = (hand(sample.view(seat)) for seat in range(3))
    return next(((give, get) for give in own for get in one if get in other and get != give), None)


def asked(view, kind):
    return next((prompt for prompt in view["prompts"] if prompt["kind"] == kind), None)
