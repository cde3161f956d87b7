"""The action cards, and the phases that they select."""

from collections.abc import Sequence
from functools import cache

# Each action card and its phase.
PHASE_OF = {
    "explore-5": "explore",
    "explore-1-1": "explore",
    "develop": "develop",
    "settle": "settle",
    "consume-trade": "consume",
    "consume-2x": "consume",
    "produce": "produce",
}
# The advanced game for two has a second copy of these.
DOUBLED = ("develop", "settle")
PHASES = ("explore", "develop", "second_develop", "settle", "second_settle", "consume", "produce")


def phases_selected(actions: Sequence[str]) -> frozenset[str]:
    """The phases that one player's action cards select, which are also those in which they have a bonus."""
    return _phases(*actions)


@cache
def _phases(*actions: str) -> frozenset[str]:
    phases = frozenset(PHASE_OF[action] for action in actions)
    return phases | {f"second_{action}" for action in DOUBLED if actions.count(action) == 2}


@cache
def first_after(stage: str, *actions: str) -> int:
    """The place in PHASES of the first one past this stage that these cards select, or else their number."""
    later = range(PHASES.index(stage) + 1 if stage in PHASES else 0, len(PHASES))
    return next((place for place in later if PHASES[place] in _phases(*actions)), len(PHASES))
