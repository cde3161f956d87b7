"""A run of answers that is sent as one command."""

from starledger.domain.kernel import PromptView
from starledger.domain.match.aggregate import opened_at
from starledger.domain.match.views import PreviewView

# How many may follow the first.
MAX_ANSWERS = 200


def following(preview: PreviewView) -> PromptView | None:
    """The prompt that one more answer would go to."""
    opened = [prompt for prompt in preview["prompts"] if opened_at(prompt["id"]) > preview["version"]]
    return min(opened, key=lambda prompt: (not prompt["blocking"], _number(prompt)), default=None)


def _number(prompt: PromptView) -> int:
    return int(prompt["id"].rpartition(".")[2])
