"""Ed25519 statements: the receipt for a command, and the head of an ended match."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey
from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from starledger.domain.match.aggregate import Match
from starledger.domain.match.chain import canonical
from starledger.domain.match.events import Hash

Purpose = Literal["receipt", "head"]
Count = Annotated[int, Field(ge=0, lt=2**53)]
Text = Annotated[str, Field(max_length=128)]


@with_config(ConfigDict(extra="forbid", strict=True))
class Head(TypedDict):
    match: Text
    version: Count
    link: Hash
    key: Hash
    signature: Annotated[str, Field(pattern="^[0-9a-f]{128}$")]


@with_config(ConfigDict(extra="forbid", strict=True))
class Receipt(Head):
    seat: Count
    command: Text


def _signed_bytes(purpose: Purpose, statement: Mapping[str, Any]) -> bytes:
    """The purpose keeps a receipt from passing for the head of a shorter match."""
    unsigned = {**statement}
    unsigned.pop("signature", None)
    return f"starledger {purpose} 1\n".encode() + canonical(unsigned)


def is_signed(purpose: Purpose, statement: Head) -> bool:
    try:
        key = VerifyKey(bytes.fromhex(statement["key"]))
        key.verify(_signed_bytes(purpose, statement), bytes.fromhex(statement["signature"]))
    except BadSignatureError:
        return False
    return True


class Signer:
    def __init__(self, secret: bytes) -> None:
        public, self._secret = crypto_sign_seed_keypair(secret)
        self.key = public.hex()

    def head(self, match: Match) -> Head:
        head = self._unsigned(match)
        head["signature"] = self._sign("head", head)
        return head

    def receipt(self, match: Match, seat: int, command: str) -> Receipt:
        """For the command that the match has just accepted."""
        receipt: Receipt = {**self._unsigned(match), "seat": seat, "command": command}
        receipt["signature"] = self._sign("receipt", receipt)
        return receipt

    def _unsigned(self, match: Match) -> Head:
        return {"match": match.name, "version": match.version, "link": match.link, "key": self.key, "signature": ""}

    def _sign(self, purpose: Purpose, statement: Head) -> str:
        return crypto_sign(_signed_bytes(purpose, statement), self._secret)[:crypto_sign_BYTES].hex()
