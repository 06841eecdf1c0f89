"""What can go wrong between the client and the server."""


class ArenaAPIError(Exception):
    """The server answered with a status outside 2xx."""

    def __init__(self, status: int, error: str, code: str | None = None, body: str = "") -> None:
        # All four go to the base class, so that the error survives a trip between processes.
        super().__init__(status, error, code, body)
        self.status = status
        self.error = error
        self.code = code
        self.body = body

    def __str__(self) -> str:
        return f"HTTP {self.status}: {self.error}"


class IllegalActionRejected(ArenaAPIError):
    """The action is not legal now. It cost nothing, and the episode goes on."""


class ProtocolMismatchError(Exception):
    """The server's answer is not a turn of the protocol that this client speaks."""
