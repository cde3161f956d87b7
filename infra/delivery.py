"""How a transport says that it failed."""


class Undelivered(Exception):
    """The message is a cause fit for the operator: it holds no password and no path of a URL."""

    def __init__(self, cause: str, permanent: bool = False) -> None:
        super().__init__(cause)
        self.permanent = permanent
