"""Standing orders."""

from starledger.domain.games.race.layout import HAND, ROUND
from starledger.domain.games.race.sight import Sight
from starledger.domain.games.race.wording.prompts import PASS
from starledger.domain.kernel import SeatView, StandingOrder


def _round_and_hand(view: SeatView) -> list[int | str]:
    sight = Sight(view["table"])
    return [sight.get(ROUND), *sorted(card.id for card in sight.cards(HAND[view["seat"]]))]


def _passing(phase: str) -> StandingOrder:
    return StandingOrder(
        f"Pass in {phase.title()} this round, unless my hand changes",
        lambda view, prompt: [PASS.id] if prompt["kind"] == phase else None,
        _round_and_hand,
    )


ORDERS = {f"pass-{phase}": _passing(phase) for phase in ("develop", "settle")}
