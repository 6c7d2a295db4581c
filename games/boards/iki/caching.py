"""Remembering words, which depend on the reader's language as well as on what they describe."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.translation import get_language

Function = TypeVar("Function", bound=Callable[..., str])


def cache_per_language(maxsize: int) -> Callable[[Function], Function]:
    """Like `lru_cache`, with the active language in the key. Pass the arguments by position."""

    def decorate(function: Function) -> Function:
        @lru_cache(maxsize, typed=True)
        def in_language(language: str, *arguments: Any) -> str:
            return function(*arguments)

        @wraps(function)
        def cached(*arguments: Any) -> str:
            return in_language(get_language(), *arguments)

        return cast(Function, cached)

    return decorate
