"""A language that is French with every letter replaced, so that a Latin one is untranslated."""

import re
from contextlib import contextmanager
from html.parser import HTMLParser

from django.conf import settings
from django.test import override_settings
from django.utils.translation import trans_real

CODE = "fr-xa"  # it has French's catalogues and decimal comma, but shares no cache with it
NOT_TEXT = r"%\(\w+\)[-+.\d]*[a-z]|%[-+.\d]*[a-z%]|\{\w*\}|<[^>]*>|&\w+;"
SPOKEN = {"alt", "title", "placeholder", "aria-label", "aria-description", "aria-valuetext"}
UNREAD = {"script", "style", "code", "pre", "kbd", "textarea"}
NUMBERS = re.compile(r"[-\d.,% ]*\d[-\d.,% ]*")
SHAPES = {"d", "points", "transform", "viewbox"}


@contextmanager
def installed():
    with override_settings(LANGUAGES=[*settings.LANGUAGES, (CODE, "Ж")]):
        merged = trans_real.translation(CODE)._catalog
        merged._catalogs = [
            {key: _disguised(text) for key, text in each.items()} for each in merged._catalogs
        ]
        yield


def _disguised(text):
    return re.sub(rf"({NOT_TEXT})|[^\W\d_]", lambda found: found[1] or "ж", text)


def latin_words(text):
    """But for addresses, and for words of one letter, which are places on a board."""
    return set(re.findall(r"[A-Za-zÀ-ÿ]{2,}", re.sub(r"\S+(://|@)\S+", "", text)))


class Page(HTMLParser):
    """What a page says to people, and the numbers that it gives to the browser."""

    def __init__(self, markup):
        super().__init__()
        self.texts, self.numbers, self._unread = [], [], None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        attributes = {name: value or "" for name, value in attributes}
        if not self._unread and (tag in UNREAD or attributes.get("translate") == "no"):
            self._unread = tag
        is_button = tag == "input" and attributes.get("type") == "submit"
        is_description = "description" in attributes.get("name", attributes.get("property", ""))
        for name, value in attributes.items():
            is_sentence = name.startswith("data-") and re.match(r"[A-Z][a-z]+[ .…]", value)
            is_shown = (is_button and name == "value") or (is_description and name == "content")
            if name in SPOKEN or is_sentence or is_shown:
                self.texts.append(value)
            elif name in SHAPES or NUMBERS.fullmatch(value):
                self.numbers.append((tag, name, value))

    def handle_endtag(self, tag):
        if tag == self._unread:
            self._unread = None

    def handle_data(self, text):
        if not self._unread:
            self.texts.append(text)

    @property
    def commas(self):
        """Where a number has a comma, and how many. The numbers themselves may be random."""
        return {(tag, name, value.count(",")) for tag, name, value in self.numbers if "," in value}
