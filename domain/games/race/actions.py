"""The action cards, and the phases that they select."""

from collections.abc import Sequence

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


def phases_selected(actions: Sequence[str]) -> set[str]:
    """The phases that one player's action cards select, which are also those in which they have a bonus."""
    phases = {PHASE_OF[action] for action in actions}
    return phases | {f"second_{action}" for action in DOUBLED if actions.count(action) == 2}
