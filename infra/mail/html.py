"""The text of an HTML mail, as its plain part would have it."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, TreeBuilder

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml.etree import HTMLParser, fromstring

MAX_ELEMENTS = 20_000

_TABLE_TAGS = {"table", "tr", "td", "th"}
_NO_MARGIN = re.compile(r"margin(-bottom)?: ?0(?![.\d])")


class _BareTree:
    """Builds the tree without attributes: a style can ask for any amount of blank space."""

    def __init__(self, elements: Iterator[int]) -> None:
        self._builder = TreeBuilder()
        # Mail servers add text after the end of the document, which makes a second root.
        self._builder.start("div", {})
        self._elements = elements
        self._open: list[str] = []
        self._list_start = ""

    def start(self, tag: str, given: Mapping[str, str]) -> None:
        if next(self._elements) > MAX_ELEMENTS:
            raise ValueError("too many elements")
        # Outlook writes each line as a paragraph without margins, and cells side by side would share a line.
        line = tag == "p" and ("Mso" in given.get("class", "") or _NO_MARGIN.search(given.get("style", "")))
        self._open.append("div" if line or tag in _TABLE_TAGS else tag)
        self._builder.start(self._open[-1], {"value": self._list_start} if tag == "li" else {})
        # Editors turn a typed "2." into a list that starts there.
        self._list_start = given.get("start", "")[:4] if tag == "ol" else ""

    def end(self, tag: str) -> None:
        self._builder.end(self._open.pop())

    def data(self, text: str) -> None:
        # Outlook's blank line, which the renderer would drop.
        self._builder.data(text.replace("\xa0", " \u200b"))

    def close(self) -> Element:
        return self._builder.end("div")


def html_text(html: str, elements: Iterator[int]) -> str:
    """`elements` counts through all parts of the mail."""
    # The charset of the MIME part counts, not one that the document names.
    parser = HTMLParser(encoding="utf-8", target=_BareTree(elements))
    tree: Element = fromstring(b"<html>" + html.encode(errors="replace"), parser)
    for quote in tree.findall(".//blockquote"):
        # Its first words tell whether it begins with the top mark.
        start, tail = " ".join("".join(quote.itertext())[:1000].split())[:40], quote.tail
        for inner in list(quote.iter()):
            inner.clear()
        quote.text, quote.tail = f"> {start}", tail
    text: str = Inscriptis(tree, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    return text
