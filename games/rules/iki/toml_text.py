"""From a deck file's text to its tables."""

import re
import tomllib
import unicodedata

from games.rules.iki.fields import DeckError

# The parser's time and memory grow by the square of a key's parts. A deck needs at most five.
ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){12}""")
POSITION = re.compile(r"at line (\d+), column (\d+)\)$")
HEADER = re.compile(r"\s*\[+\s*([\w.-]+)")
FIELD = re.compile(r"\s*([\w.-]+)\s*=")


def parse(text: str) -> dict[str, object]:
    if key := ENDLESS_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise DeckError(f"line {line} has a key of too many parts")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DeckError(_located(str(error), text)) from None


def _located(complaint: str, text: str) -> str:
    """The parser gives only a line and column. Add the card and field, and any odd character."""
    problem = f"is not valid TOML: {complaint}"
    if not (position := POSITION.search(complaint)):
        return problem
    row, column = map(int, position.groups())
    lines = text.split("\n")[:row]
    header = next(filter(None, map(HEADER.match, reversed(lines))), None)
    place = ".".join(found[1] for found in (header, FIELD.match(lines[-1])) if found)
    # A curly quote or a no-break space looks right in an editor.
    if not (odd := lines[-1][column - 1 : column]).isascii():
        problem += f"; found U+{ord(odd):04X} {unicodedata.name(odd, '')}".rstrip()
    return f"{place}: {problem}" if place else problem
