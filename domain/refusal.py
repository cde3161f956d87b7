"""Why a request was turned down, with a code that programs can rely on."""

from enum import StrEnum


class Code(StrEnum):
    BAD_REQUEST = "bad_request"
    MALFORMED_JSON = "malformed_json"
    TOO_LARGE = "too_large"
    NOT_FOUND = "not_found"
    WRONG_METHOD = "wrong_method"
    UNKNOWN_GAME = "unknown_game"
    BAD_OPTION = "bad_option"
    UNKNOWN_MATCH = "unknown_match"
    UNKNOWN_VERSION = "unknown_version"
    NO_TOKEN = "no_token"
    BAD_TOKEN = "bad_token"
    NO_SEAT = "no_seat"
    NOT_YOUR_PROMPT = "not_your_prompt"
    NOT_ALLOWED = "not_allowed"
    MATCH_FULL = "match_full"
    WRONG_COMMITMENT = "wrong_commitment"
    NOT_STARTED = "not_started"
    MATCH_ENDED = "match_ended"
    PROMPT_CLOSED = "prompt_closed"
    BAD_ANSWER = "bad_answer"
    NOT_ENDED = "not_ended"
    SEAT_TAKEN = "seat_taken"
    WITHDRAWN = "withdrawn"
    UNDO_OFF = "undo_off"
    UNDO_BLOCKED = "undo_blocked"
    UNDO_PENDING = "undo_pending"
    NOTHING_TO_UNDO = "nothing_to_undo"
    NO_SUCH_REQUEST = "no_such_request"
    NO_CLOCK = "no_clock"
    NO_HOLIDAY = "no_holiday"
    BAD_LINK = "bad_link"
    OTHER_ORIGIN = "other_origin"
    ID_REUSED = "id_reused"
    RULES_FAILED = "rules_failed"
    NEWER_MATCH = "newer_match"
    TOO_MANY_REQUESTS = "too_many_requests"
    UNAVAILABLE = "unavailable"
    INTERNAL = "internal"


class Refusal(Exception):
    def __init__(self, code: Code, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail

    def __reduce__(self) -> tuple[type["Refusal"], tuple[Code, str]]:
        """So that it can come back from another process."""
        return Refusal, (self.code, self.detail)


def unavailable(cause: str) -> Refusal:
    return Refusal(Code.UNAVAILABLE, f"{cause} It is safe to try again.")


def is_outage(error: BaseException) -> bool:
    """The store and the bus log their own outages, and the sweeps make up for what failed meanwhile."""
    return isinstance(error, Refusal) and error.code == Code.UNAVAILABLE
