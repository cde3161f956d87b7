"""Treaties, deals and permissions (SKC-66 to SKC-69)."""

from collections.abc import Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import ANSWERS, POLITICS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment
from starledger.domain.games.sternenkinder.campaign.points import (
    COST,
    ELIMINATED,
    INCOME_ENTRIES,
    PHASE_START,
    TREATY_MADE,
)
from starledger.domain.games.sternenkinder.campaign.rules.exchange import (
    DEAL,
    EXCHANGE,
    can_exchange,
    carry_out_exchange,
    exchange_in,
)
from starledger.domain.games.sternenkinder.campaign.state import accounts, relations
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.state.relations import (
    ANARCHY,
    BROKE_PEACE,
    COUNCIL,
    SANCTIONS,
    TREATIES,
)
from starledger.domain.games.sternenkinder.campaign.state.shares import shares, shares_taken
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS

_HOUSE = COUNCIL["treaties"]
LASTING = tuple(_HOUSE["most"])
CEASEFIRE = "ceasefire"
_NAMES = {
    "trade": "trade treaty",
    "research": "research treaty",
    "pact": "non-aggression pact",
    "alliance": "alliance",
    CEASEFIRE: "ceasefire",
}

# For the card that asked, with the details that it gave to `ask_permission`.
PERMITTED = Moment("permitted", "other *")

_MADE = Line("treaty-made", "The {treaty} between {seat} and {other} is in force.")
_ENDED = Line("treaty-ended", "The {treaty} between {seat} and {other} ends.")
_FEE = Line("treaty-fee", "{seat} pays a fee of {goods}.")
_REFUSED = Line("offer-refused", "An offer of {other} to {seat} comes to nothing.")


def may_sign(g: Galaxy, seat: int, other: int, kind: str) -> bool:
    """Apart from contact."""
    if g.get(ANARCHY) or other not in g.players or relations.at_war(g, seat, other) != (kind == CEASEFIRE):
        return False
    if kind == CEASEFIRE:
        return True
    sanctions = max(g.get(SANCTIONS[seat]), g.get(SANCTIONS[other]))
    return sanctions < (1 if kind == "trade" else 2) and len(relations.treaties(g, seat, other, kind)) < int(
        _HOUSE["most"][kind]
    )


def make_treaty(g: Galaxy, seat: int, other: int, kind: str, *, forced: bool = False) -> None:
    """If it is `forced`, then on `other`."""
    g.append(TREATIES, {"kind": kind, "seats": [seat, other], "round": g.round} | ({"forced": True} if forced else {}))
    _MADE(g, seat=seat, other=other, treaty=kind)
    TREATY_MADE.fire(g, seat, kind=kind, other=other)
    TREATY_MADE.fire(g, other, kind=kind, other=seat)


def end_treaty(g: Galaxy, treaty: dict[str, Any]) -> None:
    """At once."""
    g.remove(TREATIES, treaty)
    _ENDED(g, seat=treaty["seats"][0], other=treaty["seats"][1], treaty=treaty["kind"])


def end_treaties(g: Galaxy, seat: int, other: int | None = None, *kinds: str) -> None:
    for treaty in g.get(TREATIES):
        if seat in treaty["seats"] and other in (None, *treaty["seats"]) and (not kinds or treaty["kind"] in kinds):
            end_treaty(g, treaty)


def contacts(use: Use) -> list[int]:
    return relations.contacts(use.g, use.seat)


def fee_of(use: Use, base: int, action: str) -> int:
    """It is paid only on acceptance (SKC-66), so it is not the order's price."""
    about = {"action": action, "item": "treaty", "resource": C, "other": use["other"], "treaty": use.get("treaty")}
    return 0 if use.get("free") or not base else COST.of(use.g, use.seat, base, **about)


def can_back(use: Use, fee: int = 0) -> bool:
    """Whether the proposer has the fee beside the culture that it gives."""
    return accounts.has(use.g, use.seat, {C: fee + use.get("given_culture", 0)})


def send(reply: Action, use: Use, fee: int = 0, /, **args: Any) -> None:
    """Puts an offer to `use["other"]`, for whom `other` is then the proposer."""
    reply.offer(Use(use.g, use["other"], use.card), other=use.seat, fee=fee, exchange=exchange_in(use), **args)


def answer(id: str, label: str, effect: Effect, when: Test | None = None) -> Action:
    """The acceptance of an offer. It settles the fee and the exchange before its own effect."""

    def accept(use: Use) -> None:
        if use["fee"]:
            accounts.change(use.g, use["other"], {C: -use["fee"]})
            _FEE(use.g, seat=use["other"], goods={C: use["fee"]})
        carry_out_exchange(use.g, use["other"], use.seat, use["exchange"])
        effect(use)

    def stands(use: Use) -> bool:
        return (
            use["other"] in use.g.players
            and can_exchange(use.g, use["other"], use.seat, use["exchange"], use["fee"])
            and (when is None or bool(when(use)))
        )

    def refuse(use: Use) -> None:
        _REFUSED(use.g, seat=use.seat, other=use["other"])

    return choice(id, label + "{exchange}", accept, steps=ANSWERS, when=stands, otherwise=refuse)


def _signable(use: Use, kinds: tuple[str, ...]) -> Iterator[str]:
    return (kind for kind in kinds if may_sign(use.g, use.seat, use["other"], kind))


def _treaty_fee(use: Use) -> int:
    return fee_of(use, _HOUSE["fee"], "offer-treaty")


ACCEPT_TREATY = answer(
    "accept-treaty",
    "Accept the {treaty} with {other}",
    lambda use: make_treaty(use.g, use["other"], use.seat, use["treaty"]),
    lambda use: may_sign(use.g, use["other"], use.seat, use["treaty"]),
)
OFFER_TREATY = Action(
    "offer-treaty",
    "Offer a treaty",
    lambda use: send(ACCEPT_TREATY, use, _treaty_fee(use), treaty=use["treaty"]),
    [
        One("other", "To whom?", contacts),
        One("treaty", "Which treaty?", lambda use: _signable(use, (*LASTING, CEASEFIRE))),
        *EXCHANGE,
    ],
    steps=POLITICS,
    provided=lambda use: can_back(use, _treaty_fee(use)),
    item="treaty",
    takes="treaty",
)

ACCEPT_DEAL = answer("accept-deal", "Accept the deal with {other}", lambda use: None)
OFFER_DEAL = Action(
    "offer-deal",
    "Offer a deal",
    lambda use: send(ACCEPT_DEAL, use),
    [One("other", "To whom?", contacts), *DEAL],
    steps=POLITICS,
    takes="treaty",
)


def _trade_partners(use: Use) -> list[int]:
    return [other for other in use.g.others(use.seat) if relations.treaties(use.g, use.seat, other, "trade")]


PARTNER_DEAL = OFFER_DEAL.variant(
    "partner-deal",
    "Offer a trade partner a deal, for no action",
    asks=[One("other", "To whom?", _trade_partners), *DEAL],
    takes="",
    once="round",
    per="other",
    when=lambda use: use.g.get(TREATIES),
)


def _permit(use: Use) -> None:
    PERMITTED.fire_on(Use(use.g, use["other"], use["card"], use["lies"]), other=use.seat, **use["details"])


GRANT_PERMISSION = answer("grant-permission", "Grant {other} permission for {card}", _permit)


def ask_permission(use: Use, /, **details: Any) -> None:
    """Of `use["other"]`, with the order's `EXCHANGE` if it has one. A yes fires `PERMITTED` on the card."""
    send(GRANT_PERMISSION, use, card=use.card, lies=use.at, details=details)


def _force(use: Use) -> None:
    relations.make_contact(use.g, use.seat, use["other"])
    make_treaty(use.g, use.seat, use["other"], use["treaty"], forced=True)
    accounts.take(use, use["other"], shares_taken(use))


# Offer it with `other` if the card names the target.
FORCE_TREATY = choice(
    "force-treaty",
    "Force a treaty, and take resources with it",
    _force,
    One("other", "On whom?", lambda use: use.g.others(use.seat)),
    One("treaty", "Which treaty?", lambda use: _signable(use, LASTING)),
    *shares(lambda use: _HOUSE["forced_tribute"], whole=False),
    late=True,
)


def _endable(use: Use) -> list[dict[str, Any]]:
    def binds(treaty: dict[str, Any]) -> bool:
        recent = use.g.round < treaty["round"] + _HOUSE["forced_rounds"]
        return bool(treaty.get("forced") and treaty["seats"][1] == use.seat and recent)

    held = relations.treaties(use.g, use.seat, use.get("other"), *LASTING)
    return [treaty for treaty in held if not (treaty.get("ending") or binds(treaty))]


def _give_notice(use: Use) -> None:
    treaty = next(it for it in _endable(use) if it["kind"] == use["treaty"])
    use.g.remove(TREATIES, treaty)
    use.g.append(TREATIES, treaty | {"ending": True})
    use.g.set(BROKE_PEACE[use.seat], use.g.round)


END_TREATY = Action(
    "end-treaty",
    "End a treaty when this round ends",
    _give_notice,
    [
        One("other", "With whom?", lambda use: use.g.others(use.seat)),
        One("treaty", "Which treaty?", lambda use: dict.fromkeys(it["kind"] for it in _endable(use))),
    ],
    steps=POLITICS,
    when=lambda use: use.g.get(TREATIES),
    takes="treaty",
)


def _expire(use: Use) -> None:
    for treaty in use.g.get(TREATIES):
        if treaty.get("ending") or (treaty["kind"] == CEASEFIRE and treaty["round"] < use.g.round):
            end_treaty(use.g, treaty)


def _income(use: Use) -> list[Entry]:
    return [
        Entry(resource, amount, "treaty", treaty["kind"])
        for treaty in relations.treaties(use.g, use.seat)
        for resource, amount in _HOUSE["income"].get(treaty["kind"], {}).items()
    ]


TERMS["treaty"] = lambda kind, names: _NAMES[kind]

RULES = [
    OFFER_TREATY,
    OFFER_DEAL,
    PARTNER_DEAL,
    END_TREATY,
    INCOME_ENTRIES.give(_income),
    PHASE_START.then(_expire, phase="end", rank=5),
    ELIMINATED.then(lambda use: end_treaties(use.g, use.seat)),
]
