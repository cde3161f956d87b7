"""Signed tokens for links and reply addresses. Each holds only for one player at one mail address."""

import base64
import hmac
import struct
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from starledger.domain.match.aggregate import opened_at

Purpose = Literal["confirm", "unsubscribe", "digest", "seat", "reply"]

SIGNATURE = 10
PLAYER_ID = 12


@dataclass(frozen=True)
class Question:
    """What a reply answers: a prompt, or with the number 0 the vote or the bare table of that version."""

    match: UUID
    seat: int
    version: int
    number: int = 0

    @classmethod
    def of_prompt(cls, match: UUID, seat: int, prompt: str) -> "Question":
        return cls(match, seat, opened_at(prompt), int(prompt.rpartition(".")[2]))

    @classmethod
    def unpack(cls, payload: bytes) -> "Question | None":
        if len(payload) != _QUESTION.size:
            return None
        match, seat_and_version, number = _QUESTION.unpack(payload)
        return cls(UUID(bytes=match), seat_and_version >> 26, seat_and_version % 2**26, number)

    def pack(self) -> bytes:
        return _QUESTION.pack(self.match.bytes, self.seat << 26 | self.version, self.number)

    @property
    def prompt(self) -> str:
        return f"{self.version}-{self.seat}.{self.number}"


_QUESTION = struct.Struct(">16sIH")


def payload_of(seal: str) -> bytes:
    """Not yet checked. Empty for what is no seal."""
    try:
        return base64.b32decode(seal + "=" * (-len(seal) % 8), casefold=True)[:-SIGNATURE]
    except ValueError:
        return b""


class Seals:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def make(self, purpose: Purpose, player: str, address: str, payload: bytes | None = None) -> str:
        """In base 32, since mail servers may change the case of an address."""
        payload = bytes.fromhex(player) if payload is None else payload
        signed = f"{purpose}\n{player}\n{address.casefold()}\n".encode() + payload
        signature = hmac.digest(self._secret, signed, "sha256")[:SIGNATURE]
        return base64.b32encode(payload + signature).decode().rstrip("=").lower()

    def holds(self, seal: str, purpose: Purpose, player: str, address: str) -> bool:
        return hmac.compare_digest(
            seal.lower().encode(), self.make(purpose, player, address, payload_of(seal)).encode()
        )
