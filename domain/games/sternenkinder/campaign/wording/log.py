"""The lines of the log."""

from collections.abc import Sequence

from starledger.domain.games.sternenkinder.campaign.core.galaxy import LINES
from starledger.domain.games.sternenkinder.campaign.wording import battles
from starledger.domain.games.sternenkinder.campaign.wording.terms import system_name, term, told_order
from starledger.domain.kernel import FactView


def word_fact(fact: FactView, names: Sequence[str]) -> str | None:
    if fact["fact"] != "noted":
        return None
    args = fact["args"]
    if fact["key"].startswith(battles.EVENT):
        return battles.word_note(fact["key"], args, names)
    system, tile = args.get("system"), args.get("tile")
    words = {name: term(name, value, names) for name, value in args.items() if name != "order"}
    if system:
        words["system"] = system_name(system, tile)
    if "order" in args:
        words["order"] = told_order(args["order"], lambda other: tile if other == system else None, names)
    line = LINES[fact["key"]].template.format_map(words)
    # A player's name keeps its spelling.
    return f"T{line[1:]}" if line.startswith("the neutral side") else line
