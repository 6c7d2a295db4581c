import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from okiya_site.common.availability import DATABASE_FAILURES

logger = logging.getLogger(__name__)
Key = TypeVar("Key")


def each(keys: Iterable[Key], handle: Callable[[Key], object]) -> None:
    """Handle every due row. One that fails does not block the others."""
    for key in list(keys):
        try:
            handle(key)
        except DATABASE_FAILURES as error:
            logger.warning("%s must wait for %s: %s", handle.__name__, key, error)
        except Exception:
            logger.exception("%s failed for %s", handle.__name__, key)
