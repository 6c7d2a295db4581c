"""The words in which the tables are written."""

from dataclasses import dataclass

from tests.okiya_site.access.scene import ROLES

# Only DONE may change the database. A refusal by status is written as its number.
DONE = "done"
SHOWN = "shown"
LOG_IN = "sent to log in or sign up"
AWAY = "sent elsewhere"
TOLD = "told why not"

GROUPS = {
    "outsiders": {"visitor", "suspended"},
    "non_members": {"visitor", "suspended", "guest"},
    "players": {"mover", "waiter"},
    "staff": {"moderator", "superuser"},
    "others": set(ROLES),
    "all": set(ROLES),
} | {role: {role} for role in ROLES}


@dataclass(frozen=True)
class Row:
    verb: str
    address: str  # with the scene's ids in braces
    data: dict
    expected: dict
    staff_see: frozenset

    def __str__(self):
        return " ".join([self.verb, self.address, str(self.data.get("action", ""))]).strip()

    def filled(self, scene):
        data = {
            name: scene.ids[value[1:-1]] if isinstance(value, str) and value[:1] == "{" else value
            for name, value in self.data.items()
        }
        return self.address.format(**scene.ids), data


def row(request, data=None, *, staff_see=(), **outcomes):
    """Each role expects the first outcome that is given for it, or for a group that it is in."""
    expected = {
        role: [outcome for group, outcome in outcomes.items() if role in GROUPS[group]][0]  # noqa: RUF015
        for role in ROLES
    }
    return Row(*request.split(), data or {}, expected, frozenset(staff_see))
