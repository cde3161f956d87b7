"""A verifier of an export's integrity, written from docs/export.md and docs/chance.md.

It shares no code with the product, so that their agreement shows the pages to be enough.
It takes text: read a file with the encoding "utf-8-sig".
"""

import hashlib
import hmac
import json
import re
from collections import defaultdict
from decimal import Decimal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

PLAY = "facts prompts digest rules_version"
FIELDS = {
    "match.created": "game rules_version seats options creator private seed commitment",
    "match.forked": "parent parent_version parent_link facts digest",
    "seat.joined": "seat player name bot entropy skip_forced",
    "seat.left": "seat name",
    "match.started": PLAY,
    "command.accepted": f"{PLAY} seat command prompt",
    "undo.requested": "seat to withdraws barrier seen",
    "undo.voted": "seat request agree",
    "undo.done": f"{PLAY} seat to request agreed withdrawn kept",
    "rules.upgraded": f"{PLAY} withdrawn kept",
    "seat.resigned": "seat bot facts",
    "abort.requested": "seat",
    "match.aborted": "seat",
    "deadline.passed": "seat outcome bot",
    "seat.reclaimed": "seat",
    "seat.substituted": "seat player name replaces",
    "holiday.taken": "seat days",
    "pause.requested": "seat",
    "pause.ended": "seat",
    "clock.extended": "milliseconds until",
    "store.went_back": "lost",
}
FACT_FIELDS = {
    "created": "pieces zone",
    "destroyed": "pieces zone",
    "moved": "pieces source zone",
    "shuffled": "pieces zone draw",
    "rolled": "seat stream draw die faces results",
    "shown": "pieces zone peek",
    "set": "key value",
    "marked": "piece zone attribute value known",
    "staged": "stage",
    "restored": "stage changed dropped",
    "redealt": "groups draw",
    "noted": "key args",
    "answered": "seat prompt kind answer",
    "unsealed": "facts",
    "ended": "scores scale ranking reason",
}
OPTIONAL = {"moved": ["place"], "answered": ["forced"]}
HEAD = {"match", "version", "link", "key", "signature"}
MAPS = ("zones", "values", "attributes", "peeks", "unseen", "draws")
DRAWS = ("rolled", "shuffled", "redealt")
# A missing field, or one of the wrong type, is a fault like any other.
FAULTS = (ValueError, LookupError, TypeError, AttributeError, InvalidSignature)


class NotAnExport(ValueError):
    """The file cannot be judged at all."""


def require(condition):
    if not condition:
        raise ValueError("not as the format says")


def fraction(number):
    # repr() gives the fewest digits that are read as the same double.
    digits = Decimal(repr(number)).normalize()
    if number and not 1e-5 <= abs(number) < 1e16:
        return f"{digits:e}"
    return f"{digits:f}" if number % 1 else f"{digits:f}.0"


def spelled(value):
    if isinstance(value, dict):
        return "{" + ",".join([f"{spelled(key)}:{spelled(value[key])}" for key in sorted(value)]) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(spelled, value)) + "]"
    return fraction(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def canonical(value):
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    # The library is far quicker, and differs only on numbers with a one-digit negative exponent.
    return (spelled(value) if "e-0" in text else text).encode()


def same(a, b):
    # Python's == takes true for 1.
    return canonical(a) == canonical(b)


def without(record, field):
    return {name: value for name, value in record.items() if name != field}


def unhex(text, size):
    require(re.fullmatch(f"[0-9a-f]{{{2 * size}}}", text))
    return bytes.fromhex(text)


def sha256(data):
    return hashlib.sha256(data).digest()


def u64(number):
    return number.to_bytes(8, "little")


def hash_parts(*parts):
    return sha256(b"".join(u64(len(part)) + part for part in parts))


def key_stream(key, nonce):
    # The library takes the block counter and the nonce as one value.
    return Cipher(algorithms.ChaCha20(key, bytes(4) + nonce), None).encryptor()


def chance_key(seed, entropy):
    return hash_parts(b"starledger key 1", seed, *(text.encode() for text in entropy))


def roll(key, stream, draw, faces, count):
    require(0 < faces <= 2**32)
    words = key_stream(hash_parts(b"starledger roll 1", key, stream.encode(), u64(draw)), bytes(12))
    results = []
    while len(results) < count:
        word = int.from_bytes(words.update(bytes(4)), "little")
        if word < 2**32 // faces * faces:
            results.append(word % faces)
    return results


def shuffle(key, stream, draw, pieces):
    key = hash_parts(b"starledger shuffle 1", key, stream.encode(), u64(draw))
    return sorted(pieces, key=lambda piece: (key_stream(key, sha256(piece.encode())[:12]).update(bytes(16)), piece))


def first_link(match):
    return sha256(f"starledger chain 1 {match}".encode())


def salt(seed, version):
    return hmac.digest(seed, f"salt {version}".encode(), "sha256")


def check_signature(record, kind):
    signed = f"starledger {kind} 1\n".encode() + canonical(without(record, "signature"))
    Ed25519PublicKey.from_public_bytes(unhex(record["key"], 32)).verify(unhex(record["signature"], 64), signed)


def unique_keys(pairs):
    require(len(dict(pairs)) == len(pairs))
    return dict(pairs)


def check_value(value, depth=1):
    require(not isinstance(value, int) or abs(value) < 2**53)
    if isinstance(value, dict | list):
        if depth > 254:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            check_value(item, depth + 1)


def parse(line):
    if len(line + "\n") > 4_194_304:
        raise NotAnExport("a line is too long")
    try:
        record = json.loads(line, object_pairs_hook=unique_keys)
        check_value(record)
    except RecursionError:
        raise NotAnExport("a value is too deep") from None
    require(isinstance(record, dict) and not any(isinstance(value, float) for value in record.values()))
    return record


def read(text):
    """The header's match, and the lines after the header."""
    # Not splitlines(): a name may hold U+2028.
    lines = [line for line in text.split("\n") if line.strip()]
    try:
        header = parse(lines[0])
        require(same(without(header, "match"), {"format": "starledger export", "format_version": 1}))
        require(re.fullmatch("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", header["match"]))
    except FAULTS as fault:
        raise NotAnExport("it has no header") from fault
    return header["match"], lines[1:]


class Table:
    def __init__(self):
        self.stage, self.maps = "", {name: {} for name in MAPS}
        self.checkpoints, self.screened = set(), set()

    def state(self):
        return canonical([self.stage, self.maps])

    def check_draw(self, fact, key):
        draws, unseen = self.maps["draws"], self.maps["unseen"]
        if fact["fact"] == "rolled":
            stream = "dice" if fact["seat"] is None else f"dice:{fact['seat']}"
            results = roll(key, stream, draws.get(stream, 0), len(fact["faces"]), len(fact["results"]))
            require(fact["stream"] == stream and same(fact["results"], results))
        elif fact["fact"] == "shuffled":
            stream = fact["zone"]
            require(fact["pieces"] == shuffle(key, stream, draws.get(stream, 0), self.maps["zones"].get(stream, [])))
        else:
            stream, groups = "fork", defaultdict(list)
            for piece in sorted(unseen.keys() - self.screened):
                groups[unseen[piece], canonical(self.maps["attributes"].get(piece, {}))].append(piece)
            require(fact["seen"] == 0 and not fact.keys() & {"learned", "screen"})
            require(fact["groups"] == [shuffle(key, stream, draws.get(stream, 0), group) for group in groups.values()])
        require(same(fact["draw"], draws.get(stream, 0)))

    def take(self, pieces, zone):
        for piece in pieces:
            self.maps["zones"][zone].remove(piece)
        if not self.maps["zones"][zone]:
            del self.maps["zones"][zone]

    def peek(self, pieces, audience):
        for piece in pieces:
            self.maps["peeks"][piece] = audience
            if audience == 0:
                del self.maps["peeks"][piece]

    def fold(self, fact):
        zones, values, attributes, peeks, unseen, draws = (self.maps[name] for name in MAPS)
        pieces = fact.get("pieces", [])
        match fact["fact"]:
            case "created":
                zones.setdefault(fact["zone"], []).extend(pieces)
            case "destroyed":
                self.take(pieces, fact["zone"])
                for piece in pieces:
                    for entries in (attributes, peeks, unseen):
                        entries.pop(piece, None)
            case "moved":
                self.take(pieces, fact["source"])
                zone = zones.setdefault(fact["zone"], [])
                zone[:] = pieces[::-1] + zone if fact.get("place") == "bottom" else zone + pieces
                if fact.get("place") == "heap":
                    zone.sort()
                if "screen" in fact:
                    self.screened.update(pieces)
            case "shuffled":
                zones[fact["zone"]] = list(pieces)
                self.peek(pieces, 0)
                unseen.update(dict.fromkeys(pieces, f"{fact['zone']}/{fact['draw']}"))
                draws[fact["zone"]] = fact["draw"] + 1
            case "rolled":
                draws[fact["stream"]] = fact["draw"] + 1
            case "shown":
                self.peek(pieces, fact["peek"])
            case "set":
                values[fact["key"]] = fact["value"]
            case "marked":
                attributes.setdefault(fact["piece"], {})[fact["attribute"]] = fact["value"]
            case "staged":
                self.stage = fact["stage"]
                self.checkpoints.add(self.state())
            case "restored":
                self.stage = fact["stage"]
                for name, entries in fact["changed"].items():
                    self.maps[name].update(entries)
                for name, keys in fact["dropped"].items():
                    for key in keys:
                        self.maps[name].pop(key, None)
                self.screened.clear()
            case "redealt":
                swap = {old: new for group in fact["groups"] for old, new in zip(sorted(group), group, strict=True)}
                zones.update({name: [swap.get(piece, piece) for piece in zone] for name, zone in zones.items()})
                draws["fork"] = fact["draw"] + 1
            case "unsealed":
                self.screened.clear()
        if fact["fact"] in ("moved", "shuffled", "shown") and fact["seen"] != 0:
            for piece in pieces:
                unseen.pop(piece, None)


class History:
    def __init__(self, match):
        self.version, self.link = 0, first_link(match)
        self.started = self.ended = False
        self.seed = self.seats = None
        self.entropy, self.inherited, self.table = {}, set(), Table()

    def add(self, event):
        version, topic = self.version + 1, event["topic"]
        if version == 1:
            self.seed = unhex(event["seed"], 32)
        link = sha256(self.link + salt(self.seed, version) + canonical(without(event, "link")))
        require(same([event["version"], event["link"]], [version, link.hex()]))
        if topic not in FIELDS or event["class_version"] > 1:
            raise NotAnExport("it is from a newer release")
        optional = {"clock"} if topic == "match.created" and event.get("clock") else set()
        require(event.keys() - optional == {"version", "topic", "class_version", "at", "link", *FIELDS[topic].split()})
        require(same(event["class_version"], 1))
        require((topic == "match.created") == (version == 1) and (topic != "match.forked" or version == 2))
        self.follow_lobby(topic, event)
        for fact in event.get("facts", []):
            self.follow_fact(topic, fact)
        self.ended = topic == "match.aborted" or any(fact["fact"] == "ended" for fact in event.get("facts", []))
        self.version, self.link = version, link

    def follow_lobby(self, topic, event):
        if topic == "match.created":
            self.seats = event["seats"]
            require(event["commitment"] == sha256(self.seed).hex() and 1 <= self.seats <= 16)
        elif topic == "seat.joined":
            require(not self.started and event["seat"] in range(self.seats))
            self.entropy[event["seat"]] = event["entropy"]
        elif topic == "seat.left":
            require(not self.started and event["seat"] in range(self.seats))
            self.entropy.pop(event["seat"], None)
        elif topic == "seat.resigned":
            require(self.started and [fact["fact"] for fact in event["facts"]] in ([], ["ended"]))
        elif topic == "match.forked":
            require(all(fact["fact"] != "ended" for fact in event["facts"]))
        elif "prompts" in event:
            require(len(self.entropy) == self.seats)
            self.started = True

    def follow_fact(self, topic, fact):
        kind = fact["fact"]
        fields = fact.keys() - {"learned", "screen", *OPTIONAL.get(kind, [])}
        require(fields == {"fact", "seen", *FACT_FIELDS[kind].split()})
        require(kind != "ended" or len(fact["scores"]) == self.seats)
        if kind in DRAWS:
            if topic == "match.forked":
                self.inherited.add(canonical(fact))
            elif topic not in ("undo.done", "rules.upgraded") or canonical(fact) not in self.inherited:
                self.table.check_draw(fact, chance_key(self.seed, [self.entropy[seat] for seat in range(self.seats)]))
        self.table.fold(fact)
        if kind == "restored":
            if topic == "match.forked":
                self.table.checkpoints.add(self.table.state())
            require(self.table.state() in self.table.checkpoints)


def first_bad_event(text):
    """The version of the first bad event, or None if the export is sound. ValueError if it is no export."""
    match, lines = read(text)
    history = History(match)
    try:
        while not history.ended:
            history.add(parse(lines[history.version]))
        (head,) = map(parse, lines[history.version :])
        require(head.keys() == HEAD)
        require(same([head["match"], head["version"], head["link"]], [match, history.version, history.link.hex()]))
        check_signature(head, "head")
    except NotAnExport:
        raise
    except FAULTS:
        return history.version if history.ended else history.version + 1
    return None


def receipt_holds(text, receipt):
    """Whether the export is sound, and the receipt is signed and part of its history."""
    if first_bad_event(text) is not None:
        return False
    match, lines = read(text)
    events = map(parse, lines[:-1])
    try:
        require(receipt.keys() == HEAD | {"seat", "command"} and receipt["match"] == match)
        check_signature(receipt, "receipt")
    except FAULTS:
        return False
    fields = ("version", "link", "seat", "command")
    return any(all(field in event and same(event[field], receipt[field]) for field in fields) for event in events)
