"""IKI in French: our deck's words, the grammar around them, and the numbers that draw the board."""

import html
import json
import re
import tomllib
from dataclasses import replace

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from games.api import tokens
from games.boards import thumbnails
from games.boards.iki import deck_words, text, year
from games.boards.iki.deck_words import flavour_of, name_of
from games.boards.iki.lines import sentence
from games.rules.iki.deck_file import load_deck, stored_deck
from games.rules.iki.events import Event, Kind
from games.rules.iki.goods import Goods
from games.rules.iki.state import Asked
from games.study.iki_lesson import progress
from tests.games.boards.test_iki_board import Sitting, words_in
from tests.games.rules.iki.test_stored_match import STORED

DECK = load_deck()
LESSON = json.dumps(tomllib.loads(progress.DECK.read_text("utf-8")))
OUR_DECKS = DECK, stored_deck(LESSON), stored_deck(STORED["deck"])
FRENCH = {"Accept-Language": "fr"}
SAME_IN_FRENCH = {"Geisha"}
ENGLISH_NAME = re.compile(rf"\b({'|'.join(deck_words.NAMES - SAME_IN_FRENCH)})\b")
# An article or a preposition that should have been elided or contracted.
UNGRAMMATICAL = re.compile(
    r"(?<![\w-])((de|que|le|la) [aeiouéœ]\w+|(de|à) les? |en Nouvel)", re.IGNORECASE
)


@pytest.fixture
def french():
    with translation.override("fr"):
        yield


@pytest.mark.parametrize("deck", OUR_DECKS, ids=["present", "lesson", "first release"])
def test_no_card_of_ours_is_left_in_english(french, deck):
    named = *deck.faces.values(), *deck.wares.values()
    assert {each.name for each in named if name_of(each) == each.name} <= SAME_IN_FRENCH
    assert len({name_of(each) for each in named}) == len({each.name for each in named})
    faces = [face for face in deck.faces.values() if face.flavour]
    assert not [face.key for face in faces if flavour_of(face) == face.flavour]


def test_a_hosts_words_are_shown_as_written_even_if_the_site_has_them(french):
    card = replace(DECK.cards["cooper"], name="Spring", flavour="It is empty.")
    assert translation.gettext(card.name) == "Printemps"
    assert (name_of(card), flavour_of(card)) == ("Spring", "It is empty.")


@pytest.mark.parametrize(
    ("event", "told"),
    [
        (
            Event(4, 0, Kind.HIRE, "fan-maker", "D1", paid=Goods(mon=3)),
            "Aki recrute « Éventailliste » dans la maison du bout derrière le marché aux poissons "
            "et paie 3 mon.",
        ),
        (
            Event(4, 0, Kind.MOVE, what="6", number=3, paid=Goods(sandals=2)),
            "Aki rejoint le chantier en 3 pas et paie 2 sandales.",
        ),
        (
            Event(4, 0, Kind.SHOP, "pipe-1", what="tobacco", took=Goods(fire=1)),
            "Aki achète « Pipe grise » et reçoit 1 en lutte anti-incendie.",
        ),
        (
            Event(5, 0, Kind.FIRE_SPARES, "seamstress", "A1", "firefighter", 5),
            "La carte « Couturière » (Aki) est sauvée par la carte « Pompier ».",
        ),
    ],
)
def test_the_logs_sentences(french, event, told):
    assert sentence(event, ("Aki", "Hana"), DECK).replace("\N{NO-BREAK SPACE}", " ") == told


def test_months_suit_their_place_in_a_sentence(french):
    assert (year.month_title(4), year.month_name(4)) == ("Avril", "avril")
    assert (year.in_month(4), year.in_month(13)) == ("en avril", "au Nouvel An")
    assert len({year.short_month_name(month) for month in range(1, 14)}) == 13


def test_a_list_has_french_punctuation(french):
    salary = text.salary_text(DECK.cards["salt-peddler"]).replace("\N{NO-BREAK SPACE}", " ")
    assert salary == "Salaire : 1 mon au niveau 1 ; 1 mon au niveau 2 ; 1 IKI et 2 mon au niveau 3."


def check_french(markup):
    words = " | ".join(words_in(html.unescape(markup)))
    assert not ENGLISH_NAME.findall(words)
    assert not UNGRAMMATICAL.findall(words)


def drawing(markup):
    """The attributes that a browser or a script reads as numbers."""
    names = "x|y|d|points|transform|viewBox|width|height|opacity|r|class|value|data-cues"
    return re.findall(rf' (?:{names})="[^"]*"', markup)


def test_a_whole_match_is_french_and_drawn_as_in_english(client, db):
    sitting, seen = Sitting(4, seed=4), set()
    while True:
        state = sitting.state
        if (kind := (state.asked, state.month // 5)) not in seen:
            seen.add(kind)
            english = sitting.frame(state.to_move)
            with translation.override("fr"):
                shown = sitting.frame(state.to_move)
            check_french(shown)
            assert drawing(shown) == drawing(english)
        if state.asked is Asked.OVER:
            break
        sitting.play()
    assert "<polyline" in shown
    log = client.get(reverse("iki_log", args=[sitting.match.pk]), headers=FRENCH).text
    assert "<h2>Avril</h2>" in log
    check_french(log)


def test_a_thumbnail_is_told_in_french_and_drawn_as_in_english(db):
    match = Sitting(2).until(lambda state: state.asked is Asked.WAY).stored()
    english = thumbnails.of_match(match)
    with translation.override("fr"):
        small = thumbnails.of_match(match)
        check_french(f">{small.last_move}<")
        assert small.last_move.startswith("Janvier\N{NO-BREAK SPACE}: ")
        drawn = render_to_string(small.template, {"shapes": small.shapes})
    assert drawn == render_to_string(english.template, {"shapes": english.shapes})


@pytest.mark.parametrize("path", ["/rules/iki/", "/rules/iki/cards/"])
def test_the_rules_and_the_cards_are_french_and_have_no_house_codes(client, db, path):
    page = client.get(path, headers=FRENCH).text
    assert "Auberge" in page
    check_french(page)
    assert not re.search(r"\b[A-D][1-4]\b", " ".join(words_in(client.get(path).text)))


def test_the_api_keeps_the_english_names(client, db):
    sitting = Sitting(2)
    token = tokens.create(player=sitting.players[0], label="Test")
    headers = FRENCH | {"Authorization": f"Bearer {token}"}
    reply = client.get(f"/api/v1/matches/{sitting.match.pk}/deck", headers=headers)
    assert "Salt Peddler" in reply.text
