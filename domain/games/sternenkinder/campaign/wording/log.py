"""The lines of the log."""

from collections.abc import Sequence

from starledger.domain.games.sternenkinder.campaign.core.galaxy import LINES
from starledger.domain.games.sternenkinder.campaign.wording import battles
from starledger.domain.games.sternenkinder.campaign.wording.terms import system_name, term, told_order
from starledger.domain.kernel import FactView

_ENDINGS = {
    "points": "The match is won on victory points.",
    "sovereign": "A sovereign is elected, which ends the match.",
    "last_standing": "No opponent is left, which ends the match.",
    "crisis_averted": "The omega crisis is destroyed, which ends the match.",
    "all_lost": "Every player is out, so all have lost.",
    "max_rounds": "The last round is over.",
}


def word_fact(fact: FactView, names: Sequence[str]) -> str | None:
    if fact["fact"] == "ended":
        return _ENDINGS.get(fact["reason"])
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
