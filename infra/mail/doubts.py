"""Why the text that was found in a mail may not be what its sender wrote."""

from enum import Enum


class Doubt(Enum):
    """Each value is what the sender is told."""

    UNDECODABLE = "It could not be decoded. Send your answer as plain text."
    TOO_LONG = "It has too much text to be read to its end. Send your answer alone."
    TOO_LARGE = "It is larger than 1 MiB. Send your answer without attachments or pictures."
    STRUCK_THROUGH = "Some of its text is struck through. Send your answer without that text."
    UNCLEAR_QUOTE = (
        "Your own text cannot be told from the quoted mail. "
        "Write above the quote, and leave the quote whole or delete all of it."
    )
