"""The ratings in one game, as the fold of its results (docs/ratings.md)."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from openskill.models import PlackettLuce, PlackettLuceRating

# On the scale that players know from chess.
_MODEL = PlackettLuce(mu=1500, sigma=500, beta=250, tau=5)

# So many matches without a player show that an opponent is more than a means for them to win.
INDEPENDENT_MATCHES = 2
# So many matches against a player's first opponents count unproven, or no ladder could begin.
OPENING_MATCHES = 3

# By player, from 0.
Places = Mapping[str, int]


@dataclass
class Record:
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)
    matches: int = 0
    # By opponent.
    meetings: Counter[str] = field(default_factory=Counter)
    lost_to: set[str] = field(default_factory=set)
    first_opponents: frozenset[str] = frozenset()
    # The results that will count once one of the opponents whom they beat or tied is proven.
    waiting: list[Places] = field(default_factory=list)


class Ladder:
    def __init__(self) -> None:
        self.records: dict[str, Record] = defaultdict(Record)
        # For each opponent, the players who have a result that waits for them.
        self._awaited_by: dict[str, set[str]] = defaultdict(set)

    def ranking(self) -> list[str]:
        """By what a player has surely shown, so that one lucky match does not lead."""
        return sorted(self.records, key=lambda player: (-self.records[player].skill.ordinal(), player))

    def add(self, places: Places) -> None:
        for player in places:
            self._note_meeting(player, places)
        for player, skill in self._skills_after(places).items():
            record = self.records[player]
            is_loss = skill.mu < record.skill.mu
            if is_loss or self._is_opening(player, places) or self._is_earned(player, places):
                record.skill = skill
            else:
                record.waiting.append(places)
                for opponent in _not_ahead_of(player, places):
                    self._awaited_by[opponent].add(player)
        for opponent in places:
            self._credit_wins_over(opponent)

    def _note_meeting(self, player: str, places: Places) -> None:
        record = self.records[player]
        opponents = frozenset(places) - {player}
        record.matches += 1
        record.meetings.update(opponents)
        record.lost_to.update(opponent for opponent in opponents if places[opponent] < places[player])
        record.first_opponents = record.first_opponents or opponents

    def _skills_after(self, places: Places) -> dict[str, PlackettLuceRating]:
        teams = [[self.records[player].skill] for player in places]
        rated = _MODEL.rate(teams, ranks=list(map(float, places.values())))
        return {player: skill for player, (skill,) in zip(places, rated, strict=True)}

    def _is_opening(self, player: str, places: Places) -> bool:
        record = self.records[player]
        return record.matches <= OPENING_MATCHES and record.first_opponents.issuperset(_not_ahead_of(player, places))

    def _is_earned(self, player: str, places: Places) -> bool:
        opponents = _not_ahead_of(player, places)
        return not opponents or any(self._is_proven(opponent, player) for opponent in opponents)

    def _is_proven(self, opponent: str, player: str) -> bool:
        record = self.records[player]
        matches_elsewhere = self.records[opponent].matches - record.meetings[opponent]
        return matches_elsewhere >= INDEPENDENT_MATCHES or opponent in record.lost_to

    def _credit_wins_over(self, opponent: str) -> None:
        for player in sorted(self._awaited_by.get(opponent, ())):
            if not self._is_proven(opponent, player):
                continue
            self._awaited_by[opponent].remove(player)
            record = self.records[player]
            earned = [places for places in record.waiting if opponent in _not_ahead_of(player, places)]
            for places in earned:
                record.waiting.remove(places)
                record.skill = self._skills_after(places)[player]


def _not_ahead_of(player: str, places: Places) -> list[str]:
    return [opponent for opponent, place in places.items() if opponent != player and place >= places[player]]
