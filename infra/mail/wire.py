"""A mail as the bytes that are sent."""

from email.message import EmailMessage
from email.policy import EmailPolicy
from typing import Any


class _Policy(EmailPolicy):
    def fold_binary(self, name: str, value: Any) -> bytes:
        # At the usual width, a long URL or message id is cut into encoded words, which mail programs do not
        # read in List-Unsubscribe or References.
        policy = self.clone(max_line_length=998) if value.isascii() else self
        return EmailPolicy.fold_binary(policy, name, value)


def to_bytes(message: EmailMessage, linesep: str, utf8: bool = False) -> bytes:
    return message.as_bytes(policy=_Policy(linesep=linesep, utf8=utf8, cte_type="7bit"))
