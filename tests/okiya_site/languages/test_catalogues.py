"""Every marked sentence is translated, and what is committed is what the source gives."""

import gettext
import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from tests import servers
from tests.servers import PROJECT

LOCALES = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
BLANK = re.compile(r"%\(\w+\)[.\d]*[a-z]|(?<!%)%[sd]|\{\w*\}|</?\w+[^>]*>")
each_locale = pytest.mark.parametrize("locale", LOCALES)


def catalogue(root, locale, suffix):
    return root / f"okiya_site/locale/{locale}/LC_MESSAGES/django.{suffix}"


def entries(root, locale):
    return polib.pofile(catalogue(root, locale, "po"))


def compiled(root, locale):
    with catalogue(root, locale, "mo").open("rb") as file:
        messages = gettext.GNUTranslations(file)._catalog
    return {key: text for key, text in messages.items() if key}  # without the header's dates


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    """A copy of the source, after `scripts/translations` and with one new sentence."""
    servers.program("xgettext")
    copy = tmp_path_factory.mktemp("source")
    for folder in "accounts", "games", "okiya_site", "templates", "scripts":
        skipped = shutil.ignore_patterns("__pycache__", "static")
        shutil.copytree(PROJECT / folder, copy / folder, ignore=skipped)
    (copy / "templates/new.html").write_text('{% load i18n %}{% translate "Qzx" %}')
    command = sys.executable, copy / "scripts/translations"
    ended = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "warning" not in ended.stdout + ended.stderr
    return copy


@each_locale
def test_no_translation_is_missing(updated, locale):
    missing = [entry.msgid for entry in entries(updated, locale) if not entry.translated()]
    assert missing == ["Qzx"]


@each_locale
def test_the_compiled_catalogue_is_up_to_date(updated, locale):
    assert compiled(PROJECT, locale) == compiled(updated, locale)


@each_locale
def test_a_translation_keeps_its_blanks_and_markup(locale):
    def differs(entry):
        *singulars, last = entry.msgstr_plural.values() or [entry.msgstr]
        wanted = set(BLANK.findall(entry.msgid_plural or entry.msgid))
        allowed = wanted | set(BLANK.findall(entry.msgid))
        return set(BLANK.findall(last)) != wanted or any(
            not set(BLANK.findall(text)) <= allowed for text in singulars
        )

    assert [entry.msgid for entry in entries(PROJECT, locale) if differs(entry)] == []


def test_french_punctuation_cannot_begin_a_line():
    texts = compiled(PROJECT, "fr").values()
    assert [text for text in texts if re.search(" [?!:;»]|« ", text)] == []
