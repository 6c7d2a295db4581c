"""Member lists as people save them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.moderation.roster import rows
from games.tables import files
from games.tables.errors import BadFile
from tests.fuzz.fuzzing import mixtures, seeded
from tests.games.tables.books import book, saved

pytestmark = pytest.mark.django_db
ZOE = "zoe@example.org"


def people(content):
    source = files.read(content.encode() if isinstance(content, str) else content)
    return [(person.name, person.email) for person in rows.people(source.table(rows.COLUMNS))]


@pytest.mark.parametrize(
    "heading",
    [
        *("E-mail", "EMAIL", "e_mail", "Mail", "Email Address", "EmailAddress", "E-mail :"),
        *("Courriel", "Adresse e-mail", "Adresse mail", "Mél", "Mel.", "Adresse électronique"),
        *("Votre adresse e-mail", "E-mail (perso)", "E-mail 1 - Value", "Contact email"),
    ],
)
def test_the_addresses_are_found_under_any_usual_heading(heading):
    text = f"Adresse;Mailing address;{heading};Nom\nParis;Rue A;{ZOE};Zoé Dupont"
    assert people(text) == [("Zoé Dupont", ZOE)]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Nom,Prénom", "Dupont,Zoé"),
        ("PRENOM,NOM", "Zoé,Dupont"),
        ("Prénom(s),Nom de famille", "Zoé,Dupont"),
        ("Last name,First name", "Dupont,Zoé"),
        ("Name,Surname", "Zoé,Dupont"),
        ("Name,First name", "Zoé Dupont,Zoé"),
        ("Nom", "  Zoé\xa0 Dupont "),
        ("Nom et prénom,Pseudo", "Zoé Dupont,zozo"),
        ("Full name,Name", "Zoé Dupont,Zo"),
        ("Adhérent", '"Zoé\nDupont\u202e"'),
    ],
)
def test_a_name_is_whole_however_it_is_divided(headings, cells):
    assert people(f"{headings},Email\n{cells},{ZOE}") == [("Zoé Dupont", ZOE)]


@pytest.mark.parametrize(
    "cell", [" Zoe@EXAMPLE.org\xa0", f"mailto:{ZOE}", f"Z <{ZOE}>", f"{ZOE};", f"\u200e{ZOE}"]
)
def test_an_address_is_read_however_it_is_written(cell):
    assert people(f"Name,Email\nZoé,{cell}") == [("Zoé", ZOE)]


@pytest.mark.parametrize("above", ["", "E-mail\n", "Les e-mails du club\n\n", "Mél\nMél\n"])
def test_one_column_needs_no_heading(above):
    lines = [f'"Dupont, Zoé" <{ZOE}>,', "mel@example.org", "Mail <mail@example.org>"]
    found = [("Dupont, Zoé", ZOE), ("", "mel@example.org"), ("Mail", "mail@example.org")]
    assert people(above + "\n".join(lines)) == found
    assert people(saved(book(*([None, line] for line in above.split("\n") + lines)))) == found


def test_a_title_a_total_blank_rows_and_spare_columns_change_nothing():
    lines = [
        ["E-mails des membres, 2030"],
        [],
        ["N°", "Nom", "Prénom", "E-mail parent", "Courriel", "Cotisé le"],
        ["1", "Lefèvre", "Zoé", "mum@example.org", ZOE, "août"],
        [""] * 6,
        ["2", "", "", "", "", ""],
        ["", "Total :", "1", "", "", ""],
    ]
    text = "\r\n".join(map(";".join, lines))
    for content in text.encode("cp1252"), text.encode("utf-16"), saved(book(*lines)):
        assert people(content) == [("Zoé Lefèvre", ZOE)]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Léo,", "no e-mail address for “Léo”"),
        ("Léo,leo@example", "“leo@example” is not a valid"),
        ("Léo,le o@example.org", "not a valid"),
        ("Léo,a@example.org / b@example.org", "more than one"),
        ("Léo,a@example.org <b@example.org>", "more than one"),
        ("Martin, Léo,leo@example.org", "“Léo” is not a valid"),
        (f"{'é' * 101},leo@example.org", "at most 100"),
        ("L\x7fo,leo@example.org", "cannot be shown"),
        ("Léo," + "a" * 100_000, "too long"),
    ],
    ids=range(9),
)
def test_a_bad_row_is_named_by_its_line(row, said):
    with pytest.raises(BadFile, match=f"^Line 5: .*{said}"):
        people(f"Club\nName,Email\n\nZoé,{ZOE}\n{row}\n")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Phone\nZoé,0612", "No column of e-mail addresses"),
        (f"Zoé,{ZOE}\nLéo,leo@example.org", "No column of e-mail addresses"),
        (f"leo@example\n{ZOE}", "No column of e-mail addresses"),
        ("Name,Email\n", "nobody below"),
        (f"Email,Courriel\n{ZOE},{ZOE}", "“Courriel” means the same"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, said):
    with pytest.raises(BadFile, match=said):
        people(text)


@seeded
@given(st.sampled_from(["", "Email\n", "Nom;Pseudo;Mail\n"]), mixtures(ZOE, *'<>,;"\n', "mailto:"))
def test_any_text_is_read_or_clearly_refused(header, rest):
    with suppress(BadFile):
        for name, address in people((header + rest).encode(errors="replace")):
            assert address.count("@") == 1
            assert "\n" not in name + address
