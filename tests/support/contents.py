"""Content as owners of a game write it."""

import json
import re

from starledger.domain.games.handful.content import CONTENT as HANDFUL
from starledger.domain.games.starfarers.content import CONTENT as STARFARERS

HOUSE = {"handful": HANDFUL.parts({}), "starfarers": STARFARERS.parts({})}
# By code point U+FA0E comes before U+20BB7, and by UTF-16 after it.
SCRIPTS = ["Ära", "\ufa0e", "\U00020bb7", "Звезда", "نجم", "星"]


def renamed(content, names):
    """Each old name is replaced wherever it stands as a whole text or key."""
    spelled = {json.dumps(old): json.dumps(new) for old, new in names.items()}
    return json.loads(re.sub(r'"(?:[^"\\]|\\.)*"', lambda text: spelled.get(text[0], text[0]), json.dumps(content)))


def systems_named(*stems):
    """Handful's map, with every system named after one of these."""
    house = {part: HOUSE["handful"][part] for part in ("chart", "systems")}
    old = [system["name"] for system in house["systems"]]
    return renamed(house, {name: f"{stems[index % len(stems)]} {index}" for index, name in enumerate(old)})


def chain_of_questions(length):
    """A Starfarers deck of one card, which is nested four levels deeper than it has questions."""
    box = []
    for _ in range(length):
        box = {"box": "question", "text": "on", "yes": box, "no": ["fame +1"]}
    return {"encounters": {"texts": {"on": "Fly on?"}, "cards": {"Maze": box}}}
