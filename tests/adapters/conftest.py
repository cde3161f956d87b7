from email.message import EmailMessage
from html import escape

import pytest

from starledger.infra.mail.quotes import MARK_END, MARK_TOP

LINES = [
    MARK_TOP,
    "",
    "Zoë settled a world.",
    "",
    "Choose two:",
    "1. Explore +5",
    "2. Gem World",
    "",
    "undo",
    "You may also answer with one of these words, on a line of its own: status, help or resign",
    "",
    MARK_END,
]


@pytest.fixture
def original():
    message = EmailMessage()
    message["From"] = "starledger <play@example.org>"
    message["To"] = "Ada Lovelace <ada@example.org>"
    message["Reply-To"] = "play+Token@example.org"
    message["Subject"] = "Your turn against Zoë"
    message["Message-ID"] = "<turn-1@example.org>"
    message.set_content("\n".join(LINES))
    rows = "".join(f"<tr><td>{escape(line)}</td></tr>" for line in LINES)
    message.add_alternative(f"<html><body><table>{rows}</table></body></html>", subtype="html")
    return message
