"""Signed tokens for links and reply addresses. Each holds only for one player at one mail address."""

import base64
import hmac
from typing import Literal

from starledger.services.notifications.addressee import Addressee

Purpose = Literal["confirm", "unsubscribe", "digest", "seat", "reply"]

SIGNATURE = 10
PLAYER_ID = 12


def payload_of(seal: str) -> bytes:
    """Not yet checked. Empty for what is no seal."""
    try:
        return base64.b32decode(seal + "=" * (-len(seal) % 8), casefold=True)[:-SIGNATURE]
    except ValueError:
        return b""


class Seals:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def make(self, purpose: Purpose, to: Addressee, payload: bytes | None = None) -> str:
        """In base 32, since mail servers may change the case of an address."""
        payload = bytes.fromhex(to.player) if payload is None else payload
        signed = f"{purpose}\n{to.player}\n{to.address.casefold()}\n".encode() + payload
        signature = hmac.digest(self._secret, signed, "sha256")[:SIGNATURE]
        return base64.b32encode(payload + signature).decode().rstrip("=").lower()

    def holds(self, seal: str, purpose: Purpose, to: Addressee) -> bool:
        return hmac.compare_digest(seal.lower().encode(), self.make(purpose, to, payload_of(seal)).encode())
