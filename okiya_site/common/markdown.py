"""Markdown that admins write, made safe for pages and mail. Any HTML in it stays text."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

LONGEST = 20_000  # characters
SCHEME = re.compile(r"([a-z][a-z\d+.-]*):", re.IGNORECASE)
SAFE_SCHEMES = {"http", "https", "mailto", "tel"}
ON_THIS_SITE = re.compile(r"/(?!/)")
# It ends before the sentence's own punctuation, and before a bracket that it did not open.
BARE_ADDRESS = re.compile(r"(https?://(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,:;!?'\"’”»…]))")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        scheme = SCHEME.match(url)
        return not scheme or scheme[1].lower() in SAFE_SCHEMES


# People who have never heard of Markdown expect a new line to stay one.
_parser = _Parser("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])


def as_html(source: str, *, site_url: str = "") -> SafeString:
    """With `site_url`, links within the site are made whole, as a mail needs them."""
    tokens = _parser.parse(source)
    _put_headings_under_the_title(tokens)
    for token in tokens:
        if token.children:
            token.children = list(_with_links(token.children))
            for child in token.children if site_url else ():
                _make_whole(child, site_url)
        # The content security policy forbids the style attribute.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
        if token.type == "table_open":
            token.attrSet("tabindex", "0")  # a wide one scrolls, also by keyboard
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))


def as_text(source: str) -> str:
    """The words alone, on one line."""
    blocks = (
        "".join(" " if each.type.endswith("break") else each.content for each in token.children)
        if token.children
        else token.content
        for token in _parser.parse(source)
    )
    return " ".join(" ".join(blocks).split())


def _put_headings_under_the_title(tokens: list[Token]) -> None:
    """A page has one h1, so the largest heading in use becomes h2, and the others follow."""
    headings = [token for token in tokens if token.type.startswith("heading_")]
    in_use = sorted({heading.tag for heading in headings})
    for heading in headings:
        heading.tag = f"h{min(in_use.index(heading.tag) + 2, 6)}"


def _with_links(tokens: list[Token]) -> Iterator[Token]:
    """Link bare addresses, and pictures on other sites, which no page of ours may load."""
    in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
        if token.type == "image" and not ON_THIS_SITE.match(address := str(token.attrs["src"])):
            words = token.content or address
            yield from [_text(words)] if in_link else _link(address, words)
        elif token.type == "text" and not in_link:
            for number, part in enumerate(BARE_ADDRESS.split(token.content)):
                yield from _link(_parser.normalizeLink(part), part) if number % 2 else [_text(part)]
        else:
            yield token


def _make_whole(token: Token, site_url: str) -> None:
    for name in token.attrs.keys() & {"href", "src"}:
        address = str(token.attrs[name])
        if not (SCHEME.match(address) or address.startswith("//")):
            token.attrs[name] = urljoin(site_url, address)


def _text(words: str) -> Token:
    return Token("text", "", 0, content=words)


def _link(address: str, words: str) -> list[Token]:
    opening = Token("link_open", "a", 1, attrs={"href": address})
    return [opening, _text(words), Token("link_close", "a", -1)]
