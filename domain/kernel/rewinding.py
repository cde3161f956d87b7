"""The facts that take a table back to a checkpoint, and that deal a fork anew."""

from collections import defaultdict
from copy import deepcopy
from typing import Any, get_args

import orjson

from starledger._core import Chance
from starledger.domain.kernel.audience import NO_ONE
from starledger.domain.kernel.facts import Part, Redealt, Restored
from starledger.domain.kernel.position import REDEAL_STREAM, Position


def _differ(old: Any, new: Any) -> bool:
    """As JSON, since Python takes 1 and True for the same."""
    return old is not new and orjson.dumps(old, option=orjson.OPT_SORT_KEYS) != orjson.dumps(
        new, option=orjson.OPT_SORT_KEYS
    )


def restoring(now: Position, checkpoint: Position) -> Restored:
    """The streams' counters go back too, so that nothing is ever rolled or shuffled a second time."""
    fact: Restored = {"fact": "restored", "stage": checkpoint.stage, "changed": {}, "dropped": {}, "seen": NO_ONE}
    for part in get_args(Part):
        old, new = getattr(now, part), getattr(checkpoint, part)
        if changed := {key: value for key, value in new.items() if key not in old or _differ(old[key], value)}:
            fact["changed"][part] = deepcopy(changed)
        if dropped := sorted(old.keys() - new.keys()):
            fact["dropped"][part] = dropped
    return fact


def redealing(position: Position, chance: Chance) -> Redealt:
    """Unseen pieces trade places only with those of the same shuffle and the same attributes."""
    # Views replay what lies behind the screens, so those pieces must stay where they are.
    pinned = {piece for fact in position.screened if fact["fact"] == "moved" for piece in fact["pieces"]}
    groups = defaultdict(list)
    for piece, shuffle in sorted(position.unseen.items()):
        if piece not in pinned:
            groups[shuffle, repr(sorted(position.attributes.get(piece, {}).items()))].append(piece)
    draw = position.draws.get(REDEAL_STREAM, 0)
    shuffled = [chance.shuffle(REDEAL_STREAM, draw, group) for group in groups.values()]
    return {"fact": "redealt", "groups": shuffled, "draw": draw, "seen": NO_ONE}
