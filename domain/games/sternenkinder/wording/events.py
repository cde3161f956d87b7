"""A battle's events as lines of the log."""

from collections.abc import Mapping, Sequence
from typing import Any

from starledger.domain.games.sternenkinder.field import hex_name
from starledger.domain.games.sternenkinder.units.parts import WEAPONS
from starledger.domain.games.sternenkinder.wording.units import COMPASS, label, owned
from starledger.domain.kernel import counted

_LINES = {
    "round": "Round {round} begins.",
    "arrived": "{unit} arrives.",
    "fired": "{unit} fires{weapon} at {target}: {roll}.",
    "splashed": "The blast reaches {target}: {roll}.",
    "intercepted": "{unit} intercepts {target} with{weapon}: {roll}, cancelling {cancelled}.",
    "damaged": "{unit} loses {points}.",
    "destroyed": "{unit} is destroyed.",
    "supported": "{unit} gives {target} +{bonus} to hit.",
    "repaired": "{unit} repairs {target} by {points}.",
    "retreating": "{unit} turns to retreat.",
    "left": "{unit} leaves the battle.",
    "mined": "{who} lays a mine on {hex}.",
    "mine_hit": "{unit} hits the mine on {hex}.",
    "swept": "{unit} sweeps {mines}.",
    "deployed": "{unit} enters on {hex}.",
    "moved": "{unit} moves to {hex}{facing}.",
    "pushed": "{unit} is pushed to {hex}.",
    "docked": "{unit} docks with {target}.",
    "stance": "{unit} switches its {stance} {on}.",
    "hacked": "{unit} hacks {target}: {roll}.",
    "boarded": "{unit} boards {target}: {roll}.",
    "repelled": "{unit} fights the boarders: {roll}.",
    "captured": "{unit} is captured.",
    "landed": "{unit} lands on the planet.",
    "annihilated": "{unit} bombards the colony, and {hit}.",
    "scored": "{who} holds more objectives, and now has {points} of 3 points.",
}
_MARKERS = {
    "marked": "is marked",
    "infection": "is infected",
    "festering": "is eaten by its infection",
    "absorbed": "absorbs the hit with its shield",
    "analysed": "has a weak point exposed",
    "emp": "is struck by EMP",
    "disabled": "loses its equipment to EMP",
    "burning": "burns",
    "untouchable": "is untouchable for this round",
    "named": "is named as the target by a command centre",
    "black_hole": "is torn by the black hole",
}
_CARDS = {"omni_strike": "Omni-strike system", "xolotwa": "Xolo!tWa", "storm": "True storm eye"}


def dice_text(args: Mapping[str, Any]) -> str:
    """Such as "needs 4+, rolls 2 5, rerolls to 6: 2 hits"."""
    if not args.get("dice"):
        return counted(args["hits"], "automatic hit")
    rolls = ", rerolls to ".join(" ".join(map(str, roll)) for roll in args["dice"])
    return f"needs {args['need']}+, rolls {rolls}, {counted(args['hits'], 'hit') if args['hits'] else 'no hit'}"


def word_event(key: str, args: Mapping[str, Any], names: Sequence[str], nobody: str = "Enemy") -> str:
    words = dict(args)
    words["unit"] = args.get("unit") and owned(args["unit"], names, nobody)
    words["who"] = "The enemy" if args.get("seat") is None else names[args["seat"]]
    if key == "marker":
        return f"{words['unit']} {_MARKERS[args['marker']]}."
    if key == "card":
        card = _CARDS.get(args["card"], args["card"].replace("_", " ").capitalize())
        return f"{words['who']} uses {card}{' on ' + words['unit'] if args['unit'] else ''}."
    words["target"] = args.get("target") and label(args["target"])
    words["weapon"] = f" its {WEAPONS[args['weapon']].name.lower()}" if args.get("weapon") else ""
    words["roll"] = "need" in args and dice_text(args)
    words["hex"] = "hex" in args and hex_name(args["hex"])
    words["facing"] = "" if args.get("facing") is None else f", facing {COMPASS[args['facing']]}"
    words["on"] = "on" if args.get("on") else "off"
    words["hit"] = "wipes it out" if args.get("hit") else "misses"
    words["mines"] = counted(args.get("mines", 0), "mine")
    if key == "damaged":
        words["points"] = (
            " and ".join(f"{args[layer]} {layer}" for layer in ("shield", "armour", "hull") if args[layer]) or "nothing"
        )
    return _LINES[key].format(**words)
