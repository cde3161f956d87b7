"""Whose fault it is when an SMTP server refuses a mail. The enhanced status codes are those of RFC 3463."""

import re
from typing import Literal

from starledger.infra.delivery import Blame

Command = Literal["RCPT", "DATA"]

_ENHANCED_CODE = re.compile(r"#?\b[45]\.(\d{1,3}\.\d{1,3})\b")
_ADDRESS = re.compile(r"\S+@\S+")
# The server is closing, or wants a login or TLS.
_CODES_OF_THE_SERVER = (421, 454, 530, 534, 535, 538)
# The sender's address, the mail system, and its congestion or quota.
_STATUS_OF_THE_SERVER = re.compile(r"1\.[78]|3\.[0-35]|4\.5")
_STATUS_OF_THE_RECIPIENT = re.compile(r"[12]\.\d+")
_WORDS_OF_THE_SERVER = re.compile(r"relay|authenticat|sender|sending|client host|rate limit|daily", re.IGNORECASE)
_WORDS_OF_THE_RECIPIENT = re.compile(r"mailbox|recipient|no such user|user unknown|unknown user", re.IGNORECASE)


def blame_for(command: Command, code: int, text: str) -> Blame:
    found = _ENHANCED_CODE.search(text)
    status = found[1] if found else ""
    # A player chooses their address, and the answer may repeat it.
    words = _ADDRESS.sub("", text)
    if code in _CODES_OF_THE_SERVER or _STATUS_OF_THE_SERVER.fullmatch(status):
        return "server"
    if _STATUS_OF_THE_RECIPIENT.fullmatch(status):
        return "recipient"
    if _WORDS_OF_THE_SERVER.search(words):
        return "server"
    if _WORDS_OF_THE_RECIPIENT.search(words):
        return "recipient"
    is_policy = status.startswith("7.")
    return "recipient" if command == "RCPT" and not is_policy else "unclear"
