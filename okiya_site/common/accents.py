"""Comparing text as people do, whatever its capitals and accents."""

import unicodedata

# Unicode does not take these apart into a letter and an accent.
PLAIN_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"})


def folded(text: str) -> str:
    """In lower case and without accents, so that "Éloïse" is "eloise"."""
    apart = unicodedata.normalize("NFKD", text.casefold()).translate(PLAIN_LETTERS)
    return "".join(each for each in apart if not unicodedata.combining(each))
