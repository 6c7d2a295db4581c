"""Sweeps find the rows whose time has come."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db.models import DateTimeField, Model

from okiya_site.common.availability import DATABASE_FAILURES
from okiya_site.common.statements import Slot, Statement

logger = logging.getLogger(__name__)
Key = TypeVar("Key")


def due(model: type[Model], column: str, by: datetime) -> list[Any]:
    """The ids of the rows whose time in this column has come.

    Sweeps ask every second and mostly find nothing, so the SQL is built only once.
    """
    return [pk for (pk,) in _due(model, column).rows(by=by)]


@cache
def _due(model: type[Model], column: str) -> Statement:
    rows = model._default_manager.filter(**{f"{column}__lte": Slot("by", DateTimeField())})
    return Statement(lambda: rows.order_by().values_list("pk"))


def each(keys: Iterable[Key], handle: Callable[[Key], object]) -> None:
    """Handle every due row. One that fails does not block the others."""
    for key in list(keys):
        try:
            handle(key)
        except DATABASE_FAILURES as error:
            logger.warning("%s must wait for %s: %s", handle.__name__, key, error)
        except Exception:
            logger.exception("%s failed for %s", handle.__name__, key)
