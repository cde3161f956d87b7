"""What bots have in common when they pick an option."""

from starledger.domain.kernel.views import PromptView


def first_offered(prompt: PromptView, *wanted: str) -> list[str]:
    """The answer that picks the first of these ids that is an option, or else the prompt's first option."""
    offered = [option["id"] for option in prompt["options"]]
    return [next((name for name in wanted if name in offered), offered[0])]
