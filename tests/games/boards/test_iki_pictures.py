import json
import re
import runpy
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.conf import settings

from games.boards.iki.pictures import front_of, picture_of
from games.rules.iki.deck import CardType, Shop
from games.rules.iki.deck_file import load_deck, stored_deck
from games.rules.iki.game import Iki
from tests.servers import PROJECT

DECK = load_deck()
FACES = *DECK.cards.values(), *DECK.buildings.values()
SCRIPT = runpy.run_path(str(PROJECT / "scripts/pictures"))
SOURCE, BUILT = SCRIPT["SOURCE"], SCRIPT["BUILT"]
FILES = {file.relative_to(BUILT): file.read_text() for file in BUILT.rglob("*.svg")}
STREETS = {file for file in FILES if file.parent.name == "streets"}
SAWYER, INN = DECK.cards["sawyer"], DECK.buildings["inn"]


def path(address):
    return Path(address.removeprefix(f"{settings.STATIC_URL}art/iki/"))


def test_the_built_files_are_current():
    assert SCRIPT["pictures"]() == FILES, "Run scripts/pictures."


def test_every_part_is_used():
    parts = "".join(file.read_text() for file in SOURCE.glob("parts/*.svg"))
    assert set(re.findall(r' id="([^"]+)"', "".join(FILES.values()))) == set(
        re.findall(r' id="([^"]+)"', parts)
    )


@pytest.mark.parametrize("mistake", ['<use href="#mauve"/>', '<path fill="mauve"/>'])
def test_a_mistake_in_a_drawing_is_named(tmp_path, mistake):
    source = shutil.copytree(SOURCE, tmp_path / "iki")
    (source / "cards/cooper.svg").write_text(f"<svg>{mistake}</svg>")
    with pytest.raises(SystemExit, match=r"cooper\.svg: there is no part or colour called 'mauve'"):
        SCRIPT["pictures"](source)


def test_every_card_building_type_and_shop_has_a_file_of_its_own():
    strangers = [replace(card, name="Stranger") for card in (*one_of_each_type(), INN)]
    addresses = *map(picture_of, (*FACES, *strangers)), *map(front_of, Shop)
    assert sorted(map(path, addresses)) == sorted(FILES.keys() - STREETS)
    assert len(set(FILES.values())) == len(FILES)
    assert [path(picture_of(face)).stem for face in FACES] == [face.key for face in FACES]


def test_the_street_is_drawn_for_each_season_and_the_new_year():
    assert {file.stem for file in STREETS} == {"spring", "summer", "autumn", "winter", "new-year"}


def one_of_each_type():
    return [replace(SAWYER, type=kind) for kind in CardType]


def test_a_cards_ground_has_the_colour_of_its_type():
    for card in *DECK.cards.values(), *one_of_each_type():
        drawing = ElementTree.parse(SOURCE / path(picture_of(card))).getroot()
        assert drawing.get("color") == card.type, card.key


def test_the_files_are_small_of_one_size_and_need_nothing_else():
    limits = {"shops": ("0 0 120 100", 8000), "streets": ("0 0 1000 760", 45_000)}
    for file, text in FILES.items():
        size, length = limits.get(file.parent.name, ("0 0 100 100", 8000))
        assert ElementTree.fromstring(text).get("viewBox") == size, file
        assert len(text) < length, file
        assert not re.search(r'style|<script|<text|<image|<filter|<mask|href="[^#]', text), file


@pytest.mark.parametrize(
    ("face", "picture"),
    [
        (replace(SAWYER, name="Pirate"), "types/artisan.svg"),
        (replace(SAWYER, type=CardType.SPECIAL), "types/special.svg"),
        (replace(SAWYER, key="inn", name="Inn"), "types/artisan.svg"),
        (replace(INN, name="Castle"), "types/building.svg"),
        (replace(SAWYER, cost=9, flavour=""), "cards/sawyer.svg"),
        (replace(SAWYER, key="second-sawyer"), "cards/sawyer.svg"),
    ],
)
def test_a_hosts_card_has_our_picture_only_if_it_is_our_trade(face, picture):
    assert path(picture_of(face)) == Path(picture)


def test_a_match_stored_with_the_released_deck_has_every_picture():
    stored = json.loads((PROJECT / "tests/games/rules/iki/stored_match.json").read_text())
    deck = stored_deck(stored["deck"])
    faces = *deck.cards.values(), *deck.buildings.values()
    assert [path(picture_of(face)).stem for face in faces] == [face.key for face in faces]


def pictures_on(client, page):
    return [path(src) for src in re.findall(r'src="([^"]+/art/iki/[^"]+)"', client.get(page).text)]


def test_the_list_of_cards_and_the_rules_show_them(client, db):
    shown = pictures_on(client, "/rules/iki/cards/")
    assert sorted(shown) == sorted(path(picture_of(face)) for face in FACES)
    shops = [file.stem for file in pictures_on(client, "/rules/iki/") if "shops" in file.parts]
    assert shops == list(Shop)


def test_a_hosts_deck_is_listed_with_the_pictures_of_its_types(client, db, monkeypatch):
    monkeypatch.setattr(Iki, "deck", stored_deck(DECK.source.replace('"name":"', '"name":"Old ')))
    shown = pictures_on(client, "/rules/iki/cards/")
    assert len(shown) == len(FACES)
    assert {file.parent.name for file in shown} == {"types"}


def test_a_browser_keeps_a_picture(client):
    response = client.get(picture_of(SAWYER))
    assert response["Content-Type"].startswith("image/svg+xml")
    assert int(re.search(r"max-age=(\d+)", response["Cache-Control"])[1]) >= 365 * 24 * 3600
