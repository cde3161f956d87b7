"""A second history of a match that differs only in what one viewer may not know."""

from collections import defaultdict
from unittest.mock import patch

from starledger._core import Chance
from starledger.domain.kernel import name_of, only
from starledger.domain.kernel.audience import READER
from starledger.domain.match.events import CommandAccepted
from starledger.domain.match.play import Play, key_of, reveals_to
from starledger.domain.match.seed import chance_of
from tests.support.matches import Sample, any_answer


def _facts(sample):
    return [fact for event in sample.events for fact in getattr(event, "facts", [])]


def _swap_of_unseen_pieces(sample, viewer):
    """Only pieces that were created and first shuffled together are alike enough to trade places."""
    origin, fixed = defaultdict(tuple), set()
    facts = _facts(sample)
    for index, fact in enumerate(facts):
        for lifted in fact.get("facts", []):
            fixed.update(lifted.get("pieces", []) if lifted["seen"] & only(viewer) else [])
        for piece in fact.get("pieces", []):
            if fact["seen"] & (only(viewer) | READER) and fact.get("screen", viewer) == viewer:
                fixed.add(piece)
            elif len(origin[piece]) < 2:
                origin[piece] += (index,)
    groups, fixed_names = defaultdict(list), set(map(name_of, fixed))
    # Later steps of a secret choice depend on the piece that an earlier one named, so they could not be repeated.
    steps = (it["answer"] for it in facts if it["fact"] == "answered" and it["kind"] in sample.game.secret_steps)
    fixed_names.update(pick for answer in steps if isinstance(answer, list) for pick in answer)
    for piece, indexes in origin.items():
        if name_of(piece) not in fixed_names and facts[indexes[-1]]["fact"] == "shuffled":
            groups[indexes].append(piece)
    return {old: new for group in groups.values() for old, new in zip(group, group[1:] + group[:1], strict=True)}


class _RiggedChance:
    def __init__(self, real, swap, secret_rolls):
        self.real, self.swap, self.secret_rolls = real, swap, secret_rolls
        self.back = {new: old for old, new in swap.items()}

    def shuffle(self, name, draw, pieces):
        order = self.real.shuffle(name, draw, [self.back.get(piece, piece) for piece in pieces])
        return [self.swap.get(piece, piece) for piece in order]

    def stream(self, name, draw):
        return (Chance(b"other dice") if (name, draw) in self.secret_rolls else self.real).stream(name, draw)


def _still_sealed(sample, viewer):
    """The versions at which other seats answered behind screens that are still up."""
    versions = set()
    for event in reversed(sample.events):
        kinds = [fact["fact"] for fact in getattr(event, "facts", [])]
        if not sample.position.screened or "unsealed" in kinds or "staged" in kinds:
            break
        if event.seat != viewer:
            versions.add(event.originator_version)
    return versions


def answer_whole(sample, prompt_id=None):
    """At random. A secret choice of several steps is one command, as in pages and mail, to hide its length."""
    prompt_id = prompt_id or list(sample.prompts)[sample.luck.below(len(sample.prompts))]
    # Looking ahead is slow, and needed only once something lies behind a screen.
    if not sample.position.screened:
        return sample.answer(prompt_id)
    run = Play.resume(sample.game, sample.match).run
    prompt, answers = run.prompts[key_of(prompt_id)], []
    while prompt:
        before = set(run.prompts.values())
        answers.append(any_answer(sample.luck, prompt))
        run.answer(prompt.key, answers[-1])
        facts = run.take_facts()
        secret = prompt.kind in sample.game.secret_steps or any("screen" in fact for fact in facts)
        goes_on = secret and not any(reveals_to(prompt.seat, fact) for fact in facts)
        opened = (other for other in run.prompts.values() if other.seat == prompt.seat and other not in before)
        prompt = next(opened, None) if goes_on else None
    return sample.answer(prompt_id, *answers)


def twin_of(original, viewer, players=None, after_each=lambda twin: None):
    """Other hidden cards, other secret dice and other sealed choices; `after_each` sees every version."""
    swap, sealed = _swap_of_unseen_pieces(original, viewer), _still_sealed(original, viewer)
    rolls = {(f["stream"], f["draw"]) for f in original.position.screened if "stream" in f and f["screen"] != viewer}
    rigged = _RiggedChance(chance_of(original.match), swap, rolls)
    seats = len(original.players)
    again = Sample(original.game, seats, original.seed, **original.options)
    rigging = patch("starledger.domain.match.play.chance_of", lambda match: rigged)
    with rigging:
        twin = Sample(original.game, seats, original.seed, players, **original.options)
        after_each(twin)
        for event in original.events:
            if not isinstance(event, CommandAccepted):
                continue
            first, *rest = [fact["answer"] for fact in event.facts if fact["fact"] == "answered"]
            if event.originator_version in sealed:
                answer_whole(twin, event.prompt)
            else:
                translated = _translate(first, again.prompts[event.prompt], twin.prompts[event.prompt], swap)
                twin.answer(event.prompt, translated, *rest)
            again.answer(event.prompt, first, *rest)
            after_each(twin)
    twin.rigging = rigging
    return twin


def _translate(answer, prompt, twin_prompt, swap):
    if not isinstance(answer, list):
        return answer
    by_piece = {option.value: name for name, option in twin_prompt.options.items() if isinstance(option.value, str)}
    values = [prompt.options[pick].value for pick in answer]
    # Options that stand for no piece, or not for one each, keep their ids.
    # One about a swapped piece keeps its place.
    if len(by_piece) < len(twin_prompt.options):
        in_its_place = dict(zip(prompt.options, twin_prompt.options, strict=False))
        return [in_its_place[pick] if prompt.options[pick].data.get("piece") in swap else pick for pick in answer]
    return [by_piece[swap.get(value, value)] for value in values]
