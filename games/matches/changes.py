from enum import IntEnum


class Change(IntEnum):
    """What has happened to a match, which decides what `services.after_change` does next.

    Where several things happen in one transaction, the greatest of them counts.
    """

    DETAIL = 0  # only the pages need to know, as of a draw offer
    DEADLINE_MOVED = 1
    SAME_TURN = 2  # a move was played, and its player has more to do
    NEW_TURN = 3
    FINISHED = 4  # or aborted
    ANNULLED = 5
