"""A player as mail and webhooks reach them."""

from dataclasses import dataclass

from starledger.services.messages import Wishes


@dataclass(frozen=True)
class Addressee:
    player: str
    wishes: Wishes
    confirmed: bool = False
    secret: str = ""

    @property
    def address(self) -> str:
        return self.wishes.email or ""
