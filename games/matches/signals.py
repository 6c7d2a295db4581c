"""How other apps hear of a match's result, without this one knowing them.

Each signal is sent with `match`, inside the transaction that stores the change and while the match
is locked. So what a receiver writes commits with the result, and a receiver that raises undoes it.
Players wait meanwhile: a receiver hands any long work to a task, with `after_commit.enqueue`.
"""

from django.dispatch import Signal

# Sent once, when the match is over. Its `status` says whether it has a result or was aborted.
match_finished = Signal()

# Sent once, when a moderator has struck its result from the record and the points are returned.
match_annulled = Signal()
