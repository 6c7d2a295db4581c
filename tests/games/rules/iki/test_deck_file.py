"""A host's own deck file."""

import json
from random import Random

import pytest

from games.rules.iki.deck import OWN_DECK, CardType, Season
from games.rules.iki.deck_file import DeckError, load_deck
from games.rules.iki.game import Iki
from tests.games.rules.iki.tables import (
    DECK,
    FIRST_DECK,
    IKI,
)

TEXT = OWN_DECK.read_text(encoding="utf-8")


def loaded(tmp_path, content):
    path = tmp_path / "mine.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_deck(path)


def test_our_deck_offers_every_type_and_lumber_in_every_season():
    for season in Season:
        cards = DECK.of_season(season)
        assert len(cards) == 14
        assert {card.type for card in cards} == set(CardType)
        assert sum(card.ability.take.lumber > 0 for card in cards) >= 2


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_load_as_windows_editors_save_them(tmp_path, encoding):
    text = TEXT.replace("Tea Seller", "Café’s Owner").replace("\n", "\r\n")
    deck = loaded(tmp_path, text.encode(encoding, "ignore"))
    assert deck.cards["tea-seller"].name == "Café’s Owner"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('name = "Sawyer"', 'nmae = "Sawyer"', "cards.sawyer.nmae: unknown field"),
        ('name = "Sawyer"', "", "cards.sawyer.name: is missing"),
        ('name = "Sawyer"', "name = Sawyer", "cards.sawyer.name: is not valid TOML.*line"),
        ('name = "Sawyer"', "name = “Sawyer”", "cards.sawyer.name: .*LEFT DOUBLE QUOTATION MARK"),
        ("income = 4", "income =\xa04", "numbers.income: .*NO-BREAK SPACE"),
        ("income = 4", 'income = "4"', "numbers.income: .*without quotes"),
        ("income = 4", "income = " + "[" * 5000, "not valid TOML"),
        ("income = 4", "income = " + "9" * 5000, "not valid TOML"),
        ("mon = 3, iki = 2 }", "mon = 3 }", r"tobacco.pouches\[1\].iki: is missing"),
        ('"extra-step"', '"flight"', 'cards.ox-cart.power: "flight" is not one of'),
        ('power = "rescue"', "", "cards.firefighter.salary: a card has either"),
        ('power = "rescue"', "salary = [{}]", "cards.firefighter.salary: must list 3"),
        ("take = { rice = 1 }", "take = { rise = 1 }", "cards.salt-peddler.ability.take.rise"),
        ("income = 4", "income = 4000", "numbers.income: must be a whole number"),
        ("income = 4", "income = -1", "numbers.income"),
        ("income = 4", "income = true", "numbers.income"),
        ("[cards.sawyer]", '[cards."the sawyer"]', "cards.the sawyer: a key"),
        ("[cards.sawyer]", "[cards.inn]", "buildings.inn: a card has the same key"),
        ('"starter"', '"spring"\ncost = 1', "4 starters, not 0"),
        ('"winter"', '"autumn"', "winter needs at least 12 cards"),
        ("# Spring", "#" * 200_000, "larger than"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_reported_where_it_is(tmp_path, old, new, said):
    with pytest.raises(DeckError, match=f"mine.toml: .*{said}"):
        loaded(tmp_path, TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (TEXT.encode("cp932", "replace"), r"line \d+ is not utf-8"),
        (TEXT.encode() + "# café\n".encode("cp1252"), r"line \d+ is not utf-8"),
        (TEXT.encode("utf-16")[:-1], r"line \d+ is not utf-16"),
    ],
    ids=["japanese", "mixed", "cut-short"],
)
def test_text_that_would_be_garbled_is_refused(tmp_path, content, said):
    with pytest.raises(DeckError, match=f"mine.toml: {said}.*as UTF-8"):
        loaded(tmp_path, content)


@pytest.mark.parametrize(("encoding", "warnings"), [("cp1252", 1), ("utf-16", 0)])
def test_an_encoding_that_was_guessed_is_named(tmp_path, caplog, encoding, warnings):
    loaded(tmp_path, TEXT.replace("Tea Seller", "Café").encode(encoding, "ignore"))
    assert caplog.text.count(f"mine.toml was read as {encoding}") == warnings


def test_a_missing_file_is_reported(tmp_path):
    with pytest.raises(DeckError, match="cannot be read"):
        load_deck(tmp_path / "none.toml")


def test_a_match_keeps_the_deck_that_it_began_with(tmp_path):
    game = Iki()
    game.deck = loaded(tmp_path, TEXT.replace("income = 4", "income = 5"))
    stored = game.dump(game.set_up(2, {}, Random(1)))
    assert (IKI.load(stored).deck.income, IKI.deck.income) == (5, 4)


def test_the_first_releases_file_loads_with_its_own_numbers():
    deck = load_deck(FIRST_DECK)
    assert (deck.discount, deck.cards["roof-tiler"].bonus.fire) == (2, 3)
    assert (DECK.discount, DECK.cards["roof-tiler"].bonus.fire) == (1, 2)


def test_our_cards_keep_the_keys_names_and_types_of_the_first_release():
    def faces(deck):
        return {key: (card.name, card.type, card.season) for key, card in deck.cards.items()}

    assert faces(DECK) == faces(load_deck(FIRST_DECK))


def test_a_match_begun_with_the_first_releases_deck_is_played_out_with_it():
    first, chance = Iki(), Random(1)
    first.deck = load_deck(FIRST_DECK)
    unstored = state = first.set_up(2, {}, chance)
    while legal := first.legal_moves(unstored):
        move = chance.choice(legal)
        unstored = first.play(unstored, move)
        state = IKI.play(IKI.load(json.loads(json.dumps(IKI.dump(state)))), move)
    assert state == unstored
    assert state.deck == first.deck != IKI.deck
