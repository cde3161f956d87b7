"""Carries out what a reply says: a move, or one of a few words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from starledger.domain.kernel import Answer, PromptView
from starledger.domain.match.views import MatchView, PreviewView
from starledger.domain.refusal import Code, Refusal
from starledger.infra.bus import Bus
from starledger.services import messages
from starledger.services.notifications.moves import read_move
from starledger.services.notifications.questions import Question
from starledger.services.typed_answers import mentions_an_option, words_of
from starledger.services.typed_text import chat_line

HELP = (
    'Pick options by number or name, as in "2 5" or "gem world", or say "none" where you may pick nothing. '
    "Further steps go on further lines, up to the first that reveals something. Instead of a move you can say one of: "
    "status, help, undo, agree, refuse, resign, abort, back (from a missed deadline), pause, resume, holiday DAYS, "
    "order NAME, order none, say TEXT."
)
_WORD = re.compile(
    r"(status|help|undo|agree|refuse|resign|abort|back|pause|resume)|(holiday) (\d{1,4})(?: days?)?|(order) (.+)"
)
_SAY = re.compile(r"say:?\s+(.+)", re.IGNORECASE)


def _is_command(line: str) -> bool:
    return bool(_SAY.fullmatch(line) or _WORD.fullmatch(words_of(line)))


@dataclass(frozen=True)
class Reply:
    bus: Bus
    player: str
    question: Question
    # Tells the engine when the same mail has come twice.
    key: str
    view: MatchView

    async def carry_out(self, paragraphs: Sequence[Sequence[str]]) -> str | None:
        """What to write back, if anything. A move speaks for itself."""
        if not paragraphs:
            raise Refusal(Code.BAD_ANSWER, "No text of yours was found in it. Type your answer above the quoted mail.")
        (first, *more), *rest = paragraphs
        other = re.fullmatch(r"#(\d+-\d+\.\d+):?\s+(.+)", first)
        prompt_id, first = other.groups() if other else (self.question.prompt, first)
        prompt = next((prompt for prompt in self.view["prompts"] if prompt["id"] == prompt_id), None)
        labels = [words_of(option["label"]) for option in prompt["options"]] if prompt else []
        said, word = _SAY.fullmatch(first), _WORD.fullmatch(words_of(first))
        if (said or word) and not other and words_of(first) not in labels:
            # A line of chat may have been wrapped, but a move must not be lost, or be said out loud.
            for line in (*more, *(paragraph[0] for paragraph in rest[:1])):
                meant = _is_command(line) or any(mentions_an_option(asked, line) for asked in self.view["prompts"])
                if meant or (not said and line in more):
                    raise Refusal(Code.BAD_ANSWER, f"{first[:80]!r} must stand alone, but {line[:80]!r} follows it.")
            if said:
                return await self._say(" ".join([said[1], *more]))
            assert word
            return await self._do(*filter(None, word.groups()))
        if prompt is None:
            raise Refusal(Code.PROMPT_CLOSED, self._why_closed())
        await self._move([(first, *more), *rest], prompt)
        return None

    @property
    def _change(self) -> dict[str, Any]:
        return {"match": self.question.match, "player": self.player, "key": self.key}

    async def _move(self, paragraphs: Sequence[Sequence[str]], prompt: PromptView) -> None:
        async def preview(answers: list[Answer]) -> PreviewView:
            trial = messages.ReadPreview(
                match=self.question.match, player=self.player, prompt=prompt["id"], answers=answers
            )
            return await self.bus.request(trial)

        answers = await read_move(paragraphs, prompt, preview, _is_command)
        await self.bus.request(messages.Submit(**self._change, prompt=prompt["id"], answers=answers))

    def _why_closed(self) -> str:
        undo = self.view["undo"]
        if self.view["seed"]:
            return "The match has ended."
        if self.question.number:
            return "It answers a question that is no longer open."
        if undo and undo["request"] == self.question.version:
            return "That mail asked for a vote: reply agree or refuse."
        return "That mail asked you nothing."

    async def _do(self, word: str, detail: str = "") -> str:
        bus, change = self.bus, self._change
        match word:
            case "undo":
                done = (await bus.request(messages.Undo(**change)))["status"] == "done"
                return "Your move is taken back." if done else "The others have been asked to agree to your undo."
            case "agree" | "refuse":
                undo = self.view["undo"]
                # A vote counts only for the request that its mail has shown.
                if undo is None or self.question.number or self.question.version < undo["request"]:
                    raise Refusal(Code.NO_SUCH_REQUEST, "That mail asked for no vote that is still open.")
                await bus.request(messages.Vote(**change, request=undo["request"], agree=word == "agree"))
                return f"You have {word}d{' to' * (word == 'agree')} the undo."
            case "resign":
                await bus.request(messages.Resign(**change))
                return "You have resigned."
            case "abort":
                await bus.request(messages.Abort(**change))
                return "You have asked to abort the match."
            case "back":
                await bus.request(messages.Reclaim(**change))
                return "The seat is yours."
            case "pause" | "resume":
                await bus.request(messages.Pause(**change, wanted=word == "pause"))
                return "You have asked for a pause." if word == "pause" else "The clocks run."
            case "holiday":
                await bus.request(messages.TakeHoliday(**change, days=int(detail)))
                return "Your holiday is noted, and your clock stands until it ends."
            case "order":
                return await self._order(detail)
        return HELP if word == "help" else "This is how the match stands."

    async def _order(self, wanted: str) -> str:
        ask = messages.Orders(match_id=self.question.match, player=self.player)
        known = await self.bus.request(ask)
        name = next((order["name"] for order in known if words_of(order["name"]) == wanted), wanted)
        give = [] if wanted == "none" else [*(order["name"] for order in known if order["given"]), name]
        await self.bus.request(ask.model_copy(update={"give": give}))
        return "Your order stands." if give else "You have no standing orders now."

    async def _say(self, text: str) -> str | None:
        try:
            line = chat_line(text)
        except ValueError as error:
            raise Refusal(Code.BAD_REQUEST, f"{str(error).capitalize()}.") from None
        await self.bus.request(messages.Say(match_id=self.question.match, player=self.player, text=line, key=self.key))
        return None
