from enum import IntEnum


class Change(IntEnum):
    """What has happened to a match, which decides what `services.after_change` does next.

    Where several things happen in one transaction, the greatest of them counts.
    """

    DETAIL = 0  # only the pages need to know, as of a draw offer
    DEADLINE_MOVED = 1
    SAME_TURN = 2  # a move was played, and its player has more to do
    SAME_PLAYER = 3  # a new turn, but for the player who is at the board already
    NEW_TURN = 4
    FINISHED = 5  # or aborted
    ANNULLED = 6
