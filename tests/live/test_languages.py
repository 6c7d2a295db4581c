"""One match, and one lobby, read in two languages at once over real sockets."""

import re
from contextlib import ExitStack

import pytest

from games.lobby import services
from tests import factories
from tests.games.matches.test_stand_ins import table
from tests.live.visitor import Socket, session_of

# A decimal comma in an attribute that a script or the browser reads as a number.
LOCALISED_NUMBER = re.compile(r' (?:data-[\w-]+|value|c?[xy][12]?|r|width|height)="-?\d+,\d+"')


@pytest.fixture
def open_page(site):
    with ExitStack() as pages:

        def open_page(path, player, language):
            socket = Socket(site.url, f"{path}?language={language}", player and session_of(player))
            return pages.enter_context(socket)

        yield open_page


@pytest.mark.parametrize("game", ["okiya", "iki"])
def test_players_and_spectators_each_see_a_match_in_their_own_language(open_page, game):
    if game == "okiya":
        match = factories.match(factories.person(), factories.person(), "c4 b3", factories.SLOW)
    else:
        match = table(2)
    mover, other = match.mover.player, match.mover.opponents[0].player
    viewers = (mover, "fr"), (other, "en-gb"), (None, "fr"), (None, "en-gb")
    pages = [open_page(match.get_absolute_url(), *viewer) for viewer in viewers]
    french, english = pages[:2]

    def shows(*sentences):
        frames = [page.frame() for page in pages]
        for frame, sentence, (_, language) in zip(frames, sentences, viewers, strict=True):
            assert sentence in frame.html
            assert ("3 jours par tour" in frame.html) == (language == "fr")
            assert ("3 days a turn" in frame.html) == (language != "fr")
            assert not LOCALISED_NUMBER.search(frame.html)
        return frames

    first, *_ = shows(
        "Vous devez jouer avant le",
        f"{mover} must move by",
        f"{mover} doit jouer avant le",
        f"{mover} must move by",
    )
    move = match.terms.rules.legal_moves(match.load())[0]
    english.move(first, move)
    assert english.next("refused")["reason"] == "It is not your turn."
    french.send("act", move=move, version=first.version - 1)
    assert french.next("refused")["reason"].startswith("Le plateau avait changé")

    # Each change is rendered for all four on the thread of the one who made it.
    french.move(first, move)
    shows("Abandonner", "Resign", "Se connecter pour jouer", "Log in to move")
    english.send("act", action="resign")
    shows(*[f"{other} a abandonné.", f"{other} resigned."] * 2)


def test_the_lobby_reaches_each_page_in_its_own_language(open_page):
    challenger = factories.person()
    terms = factories.terms(factories.SLOW)
    services.challenge(challenger=challenger, terms=terms, opponents=[None], listed=True)
    expected = [
        (factories.person(), "fr", "Accepter"),
        (factories.person(), "en-gb", "Accept"),
        (None, "fr", "Rejoindre"),
        (None, "en-gb", "Join"),
    ]
    pages = [open_page("/lobby/", player, language) for player, language, _ in expected]
    for page in pages:  # together, so that one reading of the lobby serves them all
        page.send("watch", lists=["challenges"])
    for page, (_, language, button) in zip(pages, expected, strict=True):
        (row,) = page.next("lists")["lists"]["challenges"]
        assert re.search(rf">\s*{button}\s*<", row)
        assert ("3 jours par tour" in row) == (language == "fr")
        assert ("3 days a turn" in row) == (language != "fr")
