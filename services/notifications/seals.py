"""Signed tokens for links and reply addresses. Each holds only for one player at one mail address."""

import base64
import hmac
from typing import Literal

from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from starledger.services.notifications.addressee import Addressee

Purpose = Literal["confirm", "unsubscribe", "digest", "seat", "reply"]

SIGNATURE = 10
PLAYER_ID = 12
# Whoever holds one of these can play, so they end with the epoch in which they were made.
_PLAYING = ("digest", "seat", "reply")


def payload_of(seal: str) -> bytes:
    """Not yet checked. Empty for what is no seal."""
    try:
        return base64.b32decode(seal + "=" * (-len(seal) % 8), casefold=True)[:-SIGNATURE]
    except ValueError:
        return b""


class Seals:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()
        self._box = SecretBox(hmac.digest(self._secret, b"encryption", "sha256"))

    def make(self, purpose: Purpose, to: Addressee, payload: bytes | None = None) -> str:
        """In base 32, since mail servers may change the case of an address."""
        payload = bytes.fromhex(to.player) if payload is None else payload
        scope = f"{purpose} {to.epoch}" if to.epoch and purpose in _PLAYING else purpose
        signed = f"{scope}\n{to.player}\n{to.address.casefold()}\n".encode() + payload
        signature = hmac.digest(self._secret, signed, "sha256")[:SIGNATURE]
        return base64.b32encode(payload + signature).decode().rstrip("=").lower()

    def holds(self, seal: str, purpose: Purpose, to: Addressee) -> bool:
        return hmac.compare_digest(seal.lower().encode(), self.make(purpose, to, payload_of(seal)).encode())

    def fingerprint(self, text: str) -> str:
        """Tells a text again without keeping it."""
        return hmac.digest(self._secret, f"fingerprint\n{text}".encode(), "sha256").hex()

    def encrypt(self, text: str) -> str:
        """The result is fit for a link."""
        return base64.urlsafe_b64encode(self._box.encrypt(text.encode())).decode().rstrip("=")

    def decrypt(self, encrypted: str) -> str | None:
        """None for what this server has not encrypted."""
        try:
            return self._box.decrypt(base64.urlsafe_b64decode(encrypted + "=" * (-len(encrypted) % 4))).decode()
        except (ValueError, CryptoError):
            return None
