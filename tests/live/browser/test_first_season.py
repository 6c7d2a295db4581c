"""A French club's first day, on a site that runs from the built wheel."""

import re

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from tests import factories, servers
from tests.live.browser.tab import PHONE, play_out
from tests.live.browser.test_iki import choose, point

CLUB = "Cercle des Érables"
ROSTER = [
    ["Adhérents de la saison"],
    [],
    ["N°", "Nom", "Prénom", "Téléphone", "Courriel"],
    [1, "Lefèvre", "Éloïse", "06 39 98 00 01", "Eloise@Example.org"],
    [2, "Bœuf", "Jean-François", None, "jf@example.org"],
]

# The header's links that do not fit are in the menu, IKI's arrows are drawn over their text, and
# its street crops its own picture.
CUT_OFF = """() => {
  const overflows = (box) =>
    box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 2;
  const clipped = [...document.querySelectorAll("body :not(header nav, .iki-arrow, .scene)")]
    .filter((box) => box.checkVisibility() && box.clientWidth > 1 && box.innerText?.trim())
    .filter((box) => /hidden|clip/.test(getComputedStyle(box).overflow) && overflows(box));
  return [document.documentElement.scrollWidth, clipped.map((box) => box.innerText)];
}"""


@pytest.fixture(scope="module")
def site(transactional_db, mailbox, tmp_path_factory):
    installed = servers.unpacked_wheel(tmp_path_factory.mktemp("wheel"))
    with servers.from_wheel(installed, env={"EMAIL_URL": mailbox.url}) as server:
        yield server
        assert "Traceback" not in server.log


def shows_whole(phone, text, within="main"):
    expect(phone.find(within)).to_contain_text(text)
    phone.page.wait_for_load_state()
    assert phone.page.evaluate(CUT_OFF) == [PHONE["viewport"]["width"], []], phone.page.url


def set_up_the_club(admin, roster):
    field = admin.page.get_by_label
    expect(admin.page.get_by_role("link", name="Fuseau horaire")).to_have_count(1)
    admin.link("Nommer le site et choisir sa langue").click()
    field("Nom du site").fill(CLUB)
    field("Langue par défaut").select_option(label="Français")
    field("Inscription").select_option(label="Sur invitation uniquement")
    field("Réservé aux membres").check()
    admin.button("Modifier les réglages").click()

    admin.link("Publier votre règlement intérieur").click()
    field("Texte").fill("Saluez **toujours** votre adversaire.")
    admin.button("Enregistrer").click()

    admin.link("Accueil").click()
    admin.link("Inviter vos membres").click()
    field("Fichier").set_input_files(roster)
    admin.button("Vérifier le fichier").click()
    admin.button("Inviter 2 personnes").click()
    expect(admin.find("#content")).to_contain_text("Vous pourrez envoyer un rappel")

    admin.link("Accueil").click()
    admin.button("Ouvrir la ligue Okiya").click()
    expect(admin.find("h1")).to_have_text("Ligue Okiya, saison 1")
    admin.button("Participer").click()
    expect(admin.find("main")).to_contain_text("Vous participez.")


def open_from_the_menu(phone, name):
    phone.find(".menu-button").tap()
    phone.find(":popover-open").get_by_role("link", name=name, exact=True).tap()


def join(phone):
    shows_whole(phone, "Bienvenue, Éloïse Lefèvre")
    phone.page.get_by_label("Pseudo").fill("Eloise")
    phone.page.get_by_label("Mot de passe").fill(factories.PASSWORD)
    phone.button("S’inscrire").tap()
    shows_whole(phone, "Bienvenue, Eloise")

    phone.link("Ligue Okiya, saison 1").tap()
    phone.button("Participer").tap()
    shows_whole(phone, "Vous participez.")
    open_from_the_menu(phone, "Règlement intérieur")
    shows_whole(phone, "Saluez toujours votre adversaire.")


def challenge(phone, desk, game):
    open_from_the_menu(phone, "Membres")
    shows_whole(phone, "Trier par")
    phone.link("Défier Alice").tap()
    phone.link(game).tap()
    phone.page.wait_for_url(f"**game={game.lower()}")
    shows_whole(phone, "Nouvelle partie")
    if game == "IKI":  # for two, so that it starts as soon as Alice accepts
        phone.page.get_by_role("group", name="Joueurs").locator("label:visible").first.tap()
    phone.button("Envoyer le défi").tap()
    shows_whole(phone, "On attend Alice")
    desk.go("/").button("Accept").click()
    assert phone.match_id == desk.match_id


def play_okiya(phone, desk):
    shows_whole(phone, re.compile("Prenez une tuile du bord|Alice"), "#table")
    play_out(phone, desk)
    expect(desk.button("Rematch")).to_be_visible()
    shows_whole(phone, "Revanche")


def play_iki_until_both_have_walked(phone, desk):
    """Each takes the first thing that is offered. Returns the headlines that each was shown."""
    headlines, have_walked = {phone: set(), desk: set()}, set()
    while len(have_walked) < 2:
        tab = servers.eventually(
            lambda: next((tab for tab in headlines if tab.find(".my-turn").count()), None)
        )
        headlines[tab].add(tab.find("#headline").inner_text().replace("\xa0", " "))
        if tab is phone:
            shows_whole(phone, "Janv.")
        if tab.find(".dock[data-question^=deal]").count():
            have_walked.add(tab)
            point(tab, tab.find("#end"))
        elif (things := tab.find(".thing.can")).count():
            (choose if tab is phone else point)(tab, things.first)
        else:
            point(tab, tab.find("#end"))
    return headlines[phone], headlines[desk]


@pytest.mark.slow
def test_an_organiser_opens_a_club_and_a_member_plays_in_french(visit, mailbox, tmp_path):
    book = Workbook()
    for row in ROSTER:
        book.active.append(row)
    book.save(roster := tmp_path / "adhérents.xlsx")
    organiser = factories.person("Helene_Beauregard", is_staff=True, is_superuser=True)
    set_up_the_club(visit(organiser, "/admin/", locale="fr-FR"), roster)

    mail = servers.eventually(
        lambda: next((mail for mail in mailbox if mail["To"] == "eloise@example.org"), None)
    )
    assert mail["From"].addresses[0].display_name == CLUB
    text = mail.get_body("plain").get_content()
    assert text.startswith("Bonjour Éloïse Lefèvre,")
    link = re.search(r"http\S+", text)[0]
    phone = visit(None, link, locale="fr-FR", reduced_motion="reduce", **PHONE)
    join(phone)

    desk = visit(factories.person("Alice"), locale="en-GB", reduced_motion="reduce")
    challenge(phone, desk, "Okiya")
    play_okiya(phone, desk)
    challenge(phone, desk, "IKI")
    french, english = play_iki_until_both_have_walked(phone, desk)
    assert "Choisissez votre carte de départ" in french
    assert "Choose your first card" in english
    assert not french & english
