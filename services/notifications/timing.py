"""When a notice goes out."""

from dataclasses import dataclass, replace
from typing import Any

from starledger.domain.match.instants import MINUTE
from starledger.infra.zones import next_time_of_day
from starledger.services.messages import Wishes
from starledger.services.notifications.situations import PAUSED, Situation

# Whoever has just had the table before them will probably see their turn there.
AFTER_A_VISIT = 5 * MINUTE


@dataclass(frozen=True)
class Told:
    """What has been sent about one match on one channel."""

    key: str = ""
    # The deadline of which the player has been reminded.
    reminded: int = 0
    # The last version that a mail has covered.
    seen: int = 0
    # Where it went, so that a new address is told again.
    to: str = ""
    aside: str = ""
    # The key that has been left to a digest.
    digested: str = ""

    def news(self, situation: Situation) -> bool:
        aside = situation.aside
        resumed = PAUSED in self.aside and situation.deadline is not None
        return situation.key not in ("", self.key) or resumed or not set(aside.split()) <= set(self.aside.split())

    def quietly(self, situation: Situation) -> "Told":
        """Forgets a question or a request that has gone, so that it is news if it comes again."""
        return self if self.news(situation) else replace(self, key=situation.key, aside=situation.aside)

    def identity(self, situation: Situation) -> str:
        """The same for a repeat, and different for each notice that follows."""
        return (
            f"{situation.question.match} {situation.key} {situation.aside} after {self.key} {self.seen} {self.reminded}"
        )

    def after(self, situation: Situation, now: int) -> "Told":
        deadline = situation.deadline
        reminded = deadline if deadline and now >= deadline - situation.warning else 0
        return Told(situation.key, reminded, situation.view["version"], self.to, situation.aside)

    def as_note(self) -> dict[str, Any]:
        return dict(vars(self))


def reminder_due(situation: Situation, told: Told) -> int | None:
    deadline = situation.deadline
    # A deadline that a restart has moved a little needs no second reminder.
    if deadline is None or (told.key == situation.key and deadline - told.reminded <= situation.warning):
        return None
    return deadline - situation.warning


def notice_due(situation: Situation, told: Told, earliest: int | None, now: int, quiet: Wishes | None) -> int | None:
    """`earliest` is when news may go out, or None if that is left to the digest. A deadline outranks all waiting."""
    reminder = reminder_due(situation, told)
    times = [time for time in (earliest if told.news(situation) else None, reminder) if time is not None]
    if not times:
        return None
    due = max(now, min(times))
    if quiet and quiet.quiet_from and quiet.quiet_until:
        start, end = (next_time_of_day(hour, quiet.zone, due) for hour in (quiet.quiet_from, quiet.quiet_until))
        if end < start:
            if reminder is None or end <= reminder + situation.warning // 2:
                return end
            return max(due, reminder)
    return due
