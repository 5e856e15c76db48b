"""Refusals. The text of each is a sentence for the person who was refused."""


class RoomError(Exception):
    """What was sent cannot be used."""


class ClosedError(RoomError):
    def __init__(self) -> None:
        super().__init__("That vote had closed, so this answer was not counted.")


class UnavailableError(RoomError):
    """Nothing is wrong with what was sent, but the server cannot take it now."""


class BusyError(RoomError):
    """The same answer will be taken in a moment."""

    def __init__(self) -> None:
        super().__init__("The server is busy, so this answer is not counted yet.")
