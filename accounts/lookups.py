"""A search by the beginning of a text that an index can answer, on both databases."""

from typing import Any

from django.db.models import CharField, Lookup
from django.db.models.functions import Lower

LAST_CHARACTER = "\U0010ffff"


class Folded(Lower):
    """In lower case and byte order, where texts that begin alike lie together."""

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template='(LOWER(%(expressions)s) COLLATE "C")')


@CharField.register_lookup
class Begins(Lookup):
    """`istartswith`, as a range of an index on `Folded(field)`."""

    lookup_name = "begins"

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        folded, params = compiler.compile(Folded(self.lhs))
        start = self.rhs.lower()
        return f"{folded} BETWEEN %s AND %s", [*params, start, start + LAST_CHARACTER]
