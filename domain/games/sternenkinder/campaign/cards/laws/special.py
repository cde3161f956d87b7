"""The three special laws, which come with Judicial power and leave the game if they fail."""

from collections.abc import Iterator
from functools import cache

from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C, M
from starledger.domain.games.sternenkinder.campaign.points import BAN, STEP_RESOLVED
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import INSTALL
from starledger.domain.games.sternenkinder.campaign.rules.government import ADOPT_POLICY
from starledger.domain.games.sternenkinder.campaign.rules.research import grant_technology, technologies
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, holdings, outfitting
from starledger.domain.games.sternenkinder.campaign.state.laws import PASSED, end_law, law
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS
from starledger.domain.games.sternenkinder.units.parts import WEAPONS

# Where a special rule's name differs from its keyword.
_RULE_NAMES = {
    "he": "HE",
    "emp": "EMP",
    "auto_close": "auto-hit",
    "auto_swarm": "auto-hit",
}

_DISARMED = Line("weapons-outlawed", "{seat} removes {parts} from the {design} blueprint.")


def _withheld(use: Use) -> list[str]:
    kept: list[str] = use.counter(str(use.seat), [])
    return kept


def _to_be_shared(use: Use) -> list[str]:
    g = use.g
    own = (it for it in technologies(g, use.seat) if it not in _withheld(use))
    return [it for it in own if len(holdings.holders(g, it)) < len(g.players)]


def _share(use: Use) -> None:
    g = use.g
    for technology in [it for seat in g.players for it in _to_be_shared(use.by(seat))]:
        for seat in g.players:
            grant_technology(g, seat, technology)
    end_law(g, use.card)


@cache
def _weapons_by_kind() -> dict[str, list[str]]:
    """By type, and then by special rule."""
    sold = [weapon for weapon in WEAPONS.values() if weapon.cost]
    kinds = {kind: [it.id for it in sold if it.type == kind] for kind in ("energy", "projectile", "missile")}
    for weapon in sold:
        keywords = [*weapon.keywords, *["area"] * bool(weapon.area)]
        for rule in dict.fromkeys(_RULE_NAMES.get(it, it.replace("_", "-")) for it in keywords):
            kinds.setdefault(rule, []).append(weapon.id)
    return kinds


def _outlawed_weapons(use: Use) -> list[str]:
    return _weapons_by_kind().get(use.counter("kind", ""), [])


def _disarm(use: Use) -> int:
    """Returns their price."""
    g, seat, price = use.g, use.seat, 0
    for design in g.get(designs.BLUEPRINTS[seat]):
        parts = outfitting.installed(g, seat, design)
        if gone := [part for part in parts if part in _outlawed_weapons(use)]:
            outfitting.set_parts(g, seat, design, [part for part in parts if part not in gone])
            _DISARMED(g, seat=seat, parts=gone, design=design)
            price += sum(map(designs.part_price, gone))
    return price


def _outlaw_weapons(use: Use) -> None:
    use.set_counter(use["weapon_kind"], "kind")
    for seat in use.g.players:
        accounts.gain(use.by(seat), {M: _disarm(use.by(seat))})


def _regular_policies(use: Use) -> Iterator[str]:
    for policy in cards_of_kind("policy"):
        source = CARDS[policy.facts["of"]]
        if source.kind == "government" and not source.facts["special"]:
            yield policy.id


def _outlaw_policy(use: Use) -> None:
    g, policy = use.g, use["card"]
    use.set_counter(policy, "policy")
    for seat in holdings.holders(g, policy):
        paid = Use(g, seat, policy).counter("paid", {})
        holdings.take_card(g, seat, policy)
        accounts.gain(use.by(seat), {C: paid.get(C, 0)})


TERMS["weapon_kind"] = lambda kind, names: f"{kind.replace('-', ' ')} weapons"

DEFINITIONS = [
    law(
        "universal-laws",
        "Einforderung der Allgesetze",
        "When the next economy phase ends, every player gains every technology that another has, without its bonus. "
        "In that phase a player may withhold technologies, for 1 culture, then 2, then 3 and so on. "
        "The law then leaves the game.",
        Action(
            "withhold",
            "Withhold a technology",
            lambda use: use.set_counter([*_withheld(use), use["technology"]], str(use.seat)),
            [One("technology", "Which technology?", _to_be_shared)],
            price=lambda use: {C: len(_withheld(use)) + 1},
        ),
        STEP_RESOLVED.then(_share, step=ORDERS),
        source="special",
    ),
    law(
        "humanitarian-law",
        "Humanitäres Völkerrecht stärken",
        "Name a type of weapon or a weapon's special rule. Those weapons are removed from all blueprints, for their "
        "price in money, and cannot be installed. Standard designs and unique ships keep theirs.",
        PASSED.then(_outlaw_weapons),
        BAN.give(action=INSTALL.id, when=lambda use: use.get("part") in _outlawed_weapons(use)),
        # Some rewards fit a part without an order.
        STEP_RESOLVED.then(_disarm, each=True),
        source="special",
        targets={"weapon_kind": lambda use: _weapons_by_kind()},
    ),
    law(
        "outlaw-policy",
        "Politik ächten",
        "Name a policy that belongs to no special government. Its holders lose it and regain the culture that they "
        "paid, and nobody can adopt it.",
        PASSED.then(_outlaw_policy),
        BAN.give(action=ADOPT_POLICY.id, when=lambda use: use.get("policy") == use.counter("policy", "")),
        source="special",
        name="Outlaw a policy",
        targets={"card": _regular_policies},
    ),
]
