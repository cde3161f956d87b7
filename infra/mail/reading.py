"""From the bytes of a mail to what its sender typed."""

import logging
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email import policy
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from hashlib import sha256

from starledger.infra.mail.automatic import is_automatic
from starledger.infra.mail.body import body_text
from starledger.infra.mail.courtesies import paragraphs
from starledger.infra.mail.quotes import typed_runs

log = logging.getLogger(__name__)

MAX_MAIL_BYTES = 1024 * 1024
MAX_HEAD_BYTES = 100_000
MAX_VALUE_CHARS = 4000
MAX_TEXT_LINES = 3000

_RECIPIENT_HEADERS = ("to", "cc", "delivered-to", "x-original-to")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffc]")


@dataclass(frozen=True)
class Letter:
    id: str
    recipients: tuple[str, ...]
    automatic: bool
    paragraphs: tuple[tuple[str, ...], ...]


def read_letter(raw: bytes, sender: str | None = None, recipients: Sequence[str] = ()) -> Letter:
    """`sender` and `recipients` are the SMTP envelope. Never raises: what cannot be decoded has no paragraphs."""
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    head = BytesHeaderParser().parsebytes(raw[:MAX_HEAD_BYTES])
    fields = [(name.lower(), " ".join(value[:MAX_VALUE_CHARS].split())) for name, value in head.raw_items()]
    headers = dict(reversed(fields))
    if not recipients:
        named = _addresses(value for name, value in fields if name in _RECIPIENT_HEADERS)
        recipients = [address for _, address in named if "@" in address]
    name, author = next(iter(_addresses([headers.get("from", "")])), ("", ""))
    return Letter(
        id=_identity(raw, headers),
        recipients=tuple(dict.fromkeys(recipients)),
        automatic=is_automatic(headers, author, _decoded(headers.get("subject", "")), sender),
        paragraphs=_typed(raw, _decoded(name)),
    )


def _identity(raw: bytes, headers: dict[str, str]) -> str:
    if message_id := headers.get("message-id", "").strip("<> "):
        return sha256(message_id.encode(errors="replace")).hexdigest()
    # Each delivery adds headers of its own.
    lasting = repr([headers.get(name) for name in ("from", "to", "date", "subject")])
    body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")[2]
    return sha256(lasting.encode() + body.rstrip()).hexdigest()


def _addresses(values: Iterable[str]) -> list[tuple[str, str]]:
    found = []
    for value in values:
        # The parser recurses into nested comments and groups.
        with suppress(RecursionError):
            found += getaddresses([value])
    return found


def _decoded(value: str) -> str:
    try:
        return str(policy.default.header_factory("subject", value))
    except ValueError:
        return value


def _typed(raw: bytes, author: str) -> tuple[tuple[str, ...], ...]:
    try:
        text = body_text(raw)
    except Exception as error:
        # Malformed mail makes the parsers raise errors of nearly every type.
        log.info("A mail cannot be decoded: %.200r", error)
        return ()
    text = _INVISIBLE.sub("", text)
    lines = [" ".join(line.split()) for line in text.splitlines()[:MAX_TEXT_LINES]]
    runs, under_heading = typed_runs(lines)
    return paragraphs(runs, author) or paragraphs([under_heading], author)
