import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape

from games.boards.iki import text
from games.rules.iki.deck import (
    Building,
    Card,
    CardType,
    Deal,
    Effect,
    Per,
    Power,
    Season,
    Shop,
    Ware,
)
from games.rules.iki.deck_file import load_deck, stored_deck
from games.rules.iki.game import Iki
from games.rules.iki.goods import NOTHING, Goods

DECK = load_deck()
SPRITE = render_to_string("boards/iki/art.svg")
SYMBOLS = set(re.findall(r'<symbol id="([^"]+)"', SPRITE))
PAGES = "/rules/iki/", "/rules/iki/cards/"
COOPER = Card(
    key="cooper",
    name="Cooper",
    kanji="桶",
    flavour="Hoops.",
    season=Season.SUMMER,
    type=CardType.ARTISAN,
    cost=3,
    level=2,
    bonus=Goods(fire=1),
    ability=Deal(Goods(mon=1), Goods(lumber=1)),
    salary=(NOTHING, Goods(mon=2), Goods(iki=1, sandals=2)),
    power=None,
)
INN = Building("inn", "Inn", "", "", Goods(lumber=1), iki=12, per=None, most=None)


def face(card, **context):
    return render_to_string("boards/iki/_card.html", {"card": card, "deck": DECK, **context})


def test_everything_in_the_vocabulary_has_its_own_words_and_pictures():
    things = [
        *(Deal(take=Goods(**{good: 1})) for good in Goods._fields),
        *(Deal(take=Goods(iki=1), per=per) for per in Per),
        *(Deal(effect=effect) for effect in Effect),
        *(replace(INN, per=good) for good in Goods._fields[1:]),
        *(Ware(key, key, 1, 0) for key in ("spring-cheap", "pipe-1", "pouch-1")),
    ]
    assert len({text.sentence(thing) for thing in things}) == len(things)
    assert len({tuple(text.glyphs(thing)) for thing in things}) == len(things)
    assert {glyph.icon for thing in things for glyph in text.glyphs(thing)} <= {"", *SYMBOLS}


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (Power, lambda power: text.power_text(power, DECK)),
        (CardType, text.type_name),
        (Shop, text.shop_name),
        ([None, *Season], text.season_name),
    ],
)
def test_every_power_type_shop_and_season_has_its_own_words(words, name):
    assert len({name(word) for word in words}) == len(words)


@pytest.mark.parametrize(
    ("thing", "sentence"),
    [
        (NOTHING, "nothing"),
        (Goods(mon=8, rice=1, sandals=1), "8 mon, 1 rice and 1 sandal"),
        (Deal(take=Goods(iki=1, sandals=2)), "Take 1 IKI and 2 sandals."),
        (Deal(Goods(iki=1), Goods(mon=5)), "Pay 1 IKI to take 5 mon."),
        (Deal(Goods(mon=2), effect=Effect.GROW), "Pay 2 mon to level up one of your cards."),
        (Deal(take=Goods(iki=2), per=Per.FISH), "Take 2 IKI for each of your fish."),
        (
            Deal(take=Goods(mon=2), effect=Effect.SWAP),
            "Take 2 mon, then swap any two cards on the street.",
        ),
        (INN, "Scores 12 IKI at the end."),
        (replace(INN, most=10), "Scores 10 IKI at the end."),
        (
            replace(INN, iki=4, per="rice", most=28),
            "Scores 4 IKI for each rice you hold at the end, up to 28.",
        ),
        (Ware("summer-dear", "Bonito", 7, 5), "Bonito: costs 7 mon, and adds 5 IKI at the end."),
    ],
)
def test_sentences(thing, sentence):
    assert text.sentence(thing) == sentence


def test_a_whole_card_in_words():
    assert text.card_text(COOPER, DECK) == (
        "Artisan. Costs 3 mon and starts at level 2. Bonus when hired: 1 firefighting. "
        "When used: Pay 1 mon to take 1 lumber. "
        "Salary: 2 mon at level 2; 1 IKI and 2 sandals at level 3."
    )


def test_the_compact_form_shows_the_price_first():
    assert text.glyphs(COOPER.ability) == [("1", "iki-mon"), ("→", ""), ("1", "iki-lumber")]


def test_a_discount_is_that_of_the_deck():
    agent = replace(COOPER, power=Power.DISCOUNT)
    assert "cards cost you 5 mon less." in face(agent, deck=replace(DECK, discount=5))


def test_a_face_marks_the_level_that_it_is_given():
    assert re.findall(r"iki-level-(\d) iki-reached", face(COOPER, level=3)) == ["3"]
    assert "iki-reached" not in face(COOPER)


def test_a_face_can_sit_in_a_button():
    html = face(COOPER) + render_to_string("boards/iki/_building.html", {"building": INN})
    assert set(re.findall(r"<(\w+)", html)) <= {"span", "b", "i", "small", "img", "svg", "use"}


def test_the_sprite_is_small_and_inert():
    tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(SPRITE).iter()}
    assert tags <= {"svg", "symbol", "g", "path", "circle", "rect", "use"}
    assert "style" not in SPRITE
    assert len(SPRITE) < 30_000


def test_the_gallery_has_every_card_and_building_once(client, db):
    html = client.get(reverse("iki_cards")).text
    names = [escape(card.name) for card in (*DECK.cards.values(), *DECK.buildings.values())]
    assert sorted(re.findall(r'"iki-card-name">([^<]+)', html)) == sorted(names)


@pytest.mark.parametrize("path", PAGES)
def test_the_pages_have_their_pictures_and_say_whose_the_deck_is(client, db, path):
    html = client.get(path).text
    assert set(re.findall(r'href="#((?:iki|shop|type|season|token)-[^"]+)"', html)) <= SYMBOLS
    assert html.count("<h1") == 1
    assert "The deck is our own work" in html


@pytest.mark.parametrize("path", ["/rules/", *PAGES])
def test_the_tabs_mark_the_page(client, db, path):
    tabs = client.get(path).text.partition('class="tabs"')[2].partition("</nav>")[0]
    assert re.findall(r'href="([^"]+)"', tabs) == ["/rules/", *PAGES]
    assert re.findall(r'href="([^"]+)" aria-current', tabs) == [path]


def test_the_rules_credit_the_designer_and_take_their_numbers_from_the_deck(
    client, db, monkeypatch
):
    monkeypatch.setattr(Iki, "deck", replace(DECK, income=17, corner_fee=19))
    html = client.get("/rules/iki/").text
    for words in "Koota Yamada", "Second edition", "Our own rule", "Take 17 mon", "costs 19 mon":
        assert words in html


@pytest.mark.parametrize("path", PAGES)
def test_a_hosts_names_stay_text(client, db, monkeypatch, path):
    source = re.sub(r'"(name|flavour|kanji)":"[^"]*"', r'"\1":"\\"<x>"', DECK.source)
    monkeypatch.setattr(Iki, "deck", stored_deck(source))
    html = client.get(path).text
    assert "<x>" not in html
    assert "with another: &quot;&lt;x&gt;" in html
    assert "our own work" not in html
