"""The manual's links lead somewhere, and the README lists all of its pages."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.servers import PROJECT

README = PROJECT / "README.md"
DOCS = sorted(PROJECT.glob("docs/*.md"))


def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    tokens = parsed(page)
    headings = [tokens[i + 1] for i, token in enumerate(tokens) if token.type == "heading_open"]
    texts = ["".join(part.content for part in heading.children) for heading in headings]
    return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in texts}


def relative_links(page):
    parts = [part for token in parsed(page) for part in token.children or []]
    addresses = [part.attrs.get("href") or part.attrs.get("src") for part in parts]
    return [unquote(address) for address in addresses if address and not urlsplit(address).scheme]


def broken_links(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    return [link for link in relative_links(page) if not resolves(link)]


@pytest.mark.parametrize("page", [README, PROJECT / "SECURITY.md", *DOCS], ids=lambda p: p.name)
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# IKI's `deck` file\n\n"
        "[a](#ikis-deck-file) [b](page.md#gone) [c](gone.md) ![d](gone.png) `[e](code.md)`\n"
    )
    assert broken_links(page) == ["page.md#gone", "gone.md", "gone.png"]


def test_the_readme_links_to_every_page():
    assert {f"docs/{page.name}" for page in DOCS} <= set(relative_links(README))
