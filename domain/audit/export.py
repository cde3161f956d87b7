"""The lines of an export: a header, the events and the signed head."""

import json
from collections.abc import Iterator
from typing import Any, TextIO
from uuid import UUID

FORMAT = "starledger export"
FORMAT_VERSION = 1

MAX_FILE_BYTES = 256 * 2**20
MAX_LINE = 4 * 2**20
MAX_NESTING = 64

Line = dict[str, Any]


class NotAnExport(Exception):
    """The file cannot be judged at all."""


class Unsound(Exception):
    """The line that was just read breaks a rule of the format; the message says which."""


def header_of(match_id: UUID) -> Line:
    return {"format": FORMAT, "format_version": FORMAT_VERSION, "match": str(match_id)}


def read_header(lines: Iterator[Line]) -> UUID:
    try:
        header = next(lines)
    except StopIteration:
        raise NotAnExport("it is empty") from None
    except Unsound:
        raise NotAnExport("it does not begin with one JSON object on one line, in UTF-8") from None
    if header.get("format") != FORMAT:
        refused = f", but a server's refusal: {header['detail']!r:.200}" if "detail" in header else ""
        raise NotAnExport(f"its first line is not the header of one{refused}")
    version = header.get("format_version")
    if type(version) is not int or version != FORMAT_VERSION:
        raise NotAnExport(f"it has format version {version!r:.20}, and this starledger reads {FORMAT_VERSION}")
    try:
        match_id = UUID(str(header.get("match")))
    except ValueError:
        match_id = None
    if match_id is None or header != header_of(match_id):
        raise NotAnExport("its header must have a match id in lower case, and no other fields")
    return match_id


def read_lines(file: TextIO) -> Iterator[Line]:
    """Holds one line at a time. Blank lines, spacing and the order of keys mean nothing."""
    number = size = 0
    while text := file.readline(MAX_LINE + 1):
        number, size = number + 1, size + len(text)
        if len(text) > MAX_LINE:
            raise NotAnExport(f"line {number} is longer than the limit of {MAX_LINE:,} characters")
        if size > MAX_FILE_BYTES:
            raise too_large()
        if text.strip():
            yield _parse(text, number)


def too_large() -> NotAnExport:
    return NotAnExport(f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")


def _parse(text: str, number: int) -> Line:
    try:
        line = json.loads(text, object_pairs_hook=_object, parse_float=_no_float, parse_constant=_no_float)
        _check_nesting(line, 1)
    except RecursionError:
        raise NotAnExport(f"line {number} is nested deeper than the limit of {MAX_NESTING} levels") from None
    except ValueError as error:
        raise Unsound(f"line {number} is not valid: {getattr(error, 'msg', error)}") from None
    if not isinstance(line, dict):
        raise Unsound(f"line {number} is not a JSON object")
    return line


def _object(pairs: list[tuple[str, Any]]) -> Line:
    """Programs disagree on which of two equal keys counts, and on how to sort keys beyond ASCII."""
    members = dict(pairs)
    if len(members) < len(pairs) or not "".join(members).isascii():
        raise ValueError("a key is repeated or is not ASCII")
    return members


def _no_float(text: str) -> None:
    raise ValueError(f"{text:.20} is not written as a whole number")


def _check_nesting(value: Any, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_NESTING:
            raise RecursionError
        for member in value.values() if isinstance(value, dict) else value:
            if isinstance(member, dict | list):
                _check_nesting(member, depth + 1)
