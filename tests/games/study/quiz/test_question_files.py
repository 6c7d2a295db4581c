from io import BytesIO

import pytest

from games.study.quiz.importing import rows
from games.tables import files
from games.tables.errors import BadFile

HEADER = "category,question,correct,wrong1,wrong2,wrong3,explanation"
ROW = "Tea,Which?,Sencha,Oak,Elm,Ash,Green"
CELLS = dict(zip(HEADER.split(","), ROW.split(","), strict=True))
PLAIN = f"{HEADER}\n{ROW}\n"


def entries(content, encoding=""):
    content = content.encode() if isinstance(content, str) else content
    source = files.read(files.content_of(BytesIO(content)), encoding)
    return rows.checked(source.table(rows.COLUMNS))


@pytest.mark.parametrize(
    "text",
    [
        *(PLAIN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", ",,,\n", "\n\n,,\n")),
        PLAIN + "\x1a",
        "sep=~\n" + PLAIN.replace(",", "~"),
        'Our "best, question list;\n,,\n' + PLAIN,
        f"{HEADER.upper().replace('WRONG', 'Wrong ')}\n{ROW}",
        "\n".join(",".join(reversed(line.split(","))) for line in (HEADER, ROW)),
        "Catégorie,Question,Bonne réponse,Faux 1,Faux 2,Mauvaise réponse 3,Explication\n" + ROW,
        f",{HEADER},author\n1,{ROW},me\n,{HEADER},author",
    ],
)
def test_any_layout_reads_the_same(text):
    assert [(entry.row.cells, entry.seems_split) for entry in entries(text)] == [(CELLS, False)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *(("Bashō’s 茶", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
        *(
            (words, encoding)
            for encoding in ("cp1252", "mac_roman")
            for words in ("A café", "It’s “green”", "Grüße", "España", "Edo – Kyoto", "£5")
        ),
        ("江戸の将軍はだれですか", "cp932"),
        ("80 °C", "cp1252"),
        ("Который чай", "cp1251"),
        ("80 °C or 40 °C or 60 °C or 100 °C", "cp1252"),
        ("Który władca założył", "cp1250"),
    ],
)
def test_any_usual_encoding_is_read(words, encoding, end):
    [entry] = entries(PLAIN.replace("Which?", words).replace("\n", end).encode(encoding))
    assert entry.question.question == words


@pytest.mark.parametrize(
    ("words", "encoding"), [("80 °C", "mac-roman"), ("What is 江戸?", "cp932"), ("café", "cp850")]
)
def test_a_file_with_too_little_to_go_by_is_read_in_a_chosen_encoding(words, encoding):
    content = PLAIN.replace("Which?", words).encode(encoding)
    assert f"Check that line 2 should say “{words[:2]}" in files.read(content).note
    assert entries(content, encoding)[0].question.question == words


def test_a_chosen_encoding_that_does_not_fit_names_the_line():
    with pytest.raises(BadFile, match=r"Line 2: .* not utf-8"):
        entries(PLAIN.replace("Which?", "Café?").encode("cp1252"), "utf-8")


def test_an_accent_far_down_a_file_is_seen():
    content = PLAIN + f"{ROW}{' ' * 60}\n" * 4000 + "Tea,Which café?,a,b,c,d\n"
    assert entries(content.encode("cp1252"))[-1].question.question == "Which café?"


def test_answers_may_differ_only_in_their_capitals():
    [entry] = entries(f"{HEADER}\nScience,Which is cobalt?,Co,CO,C,Cb")
    assert entry.question.answers == ("Co", "CO", "C", "Cb")


@pytest.mark.parametrize(
    ("row", "seems_split"),
    [
        ("Edo,In 1603, who became shogun?,Ieyasu,Hideyoshi,Nobunaga,Mitsunari", True),
        ("Edo,In 1603,who became shogun?,Ieyasu,Hideyoshi,Nobunaga,Mitsunari", True),
        ("Edo,In 1603, the shogun was,Ieyasu,Hideyoshi,Nobunaga,Mitsunari", True),
        ("Edo,Where?,Kyoto, Japan,Nara,Osaka,Edo", True),
        ("Edo,How many?,1,000,20,30,40", True),
        ('Edo,"In 1603, who became shogun?",Ieyasu,Hideyoshi,Nobunaga,Mitsunari,"Yes, he"', False),
        ("Edo,How many?,1,100,200,300,Why not?", False),
        ("Edo,Which asks for a place?,Where?,Who?,When?,Why?", False),
        ('Edo,"Where, then?", Kyoto, Nara, Osaka, Edo, It was the capital.', False),
        ("Edo,Where?, Kyoto,Nara,Osaka,Edo", False),
    ],
)
def test_a_cell_that_was_cut_in_two_is_noticed(row, seems_split):
    assert entries(f"{HEADER}\n{row}\n")[0].seems_split == seems_split


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Tea,Why?,a,b,c", "empty: wrong3"),
        ("Tea,Why?,a b,b,c,a  b", "must all differ"),
        ("Tea,Why, then?,a,b,c,d,e", "no heading"),
        ('Tea,"Why?,a,b,c,d\nmore', "quotation mark"),
        (f"Tea,Why?,{'a' * 201},b,c,d", "“correct” is longer than 200"),
        ("Tea,Why\x7f?,a,b,c,d", "cannot be shown"),
        ("iki RULES,Why?,a,b,c,d", "The site makes"),
        ("tea,two lines?,b,a,c,d", "Line 4 has the same question"),
    ],
)
def test_a_bad_row_is_named_by_its_line(row, said):
    with pytest.raises(BadFile, match=f"^Line 6: .*{said}"):
        entries(f'Title\r\n{HEADER}\r\n\r\nTea,"Two\r\nlines?",a,b,c,d\r\n{row}\r\n')


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "No column headings"),
        (ROW, "No column headings"),
        (HEADER, "no questions"),
        (PLAIN.replace("wrong2", "other"), "Line 1: These column headings are missing: wrong2"),
        (PLAIN.replace("explanation", "Correct"), "“Correct” means the same"),
        (b"PK\x03\x04\x14\0", "workbook is damaged"),
        (PLAIN.encode("utf-16")[:-1], "damaged"),
        (PLAIN + " " * 2 * 1024 * 1024, "larger than 2 MB"),
        (PLAIN + f"{ROW}\n" * 5000, "more than 5000 rows"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(content, said):
    with pytest.raises(BadFile, match=said):
        entries(content)
