"""A question file's columns, and what makes one of its rows good."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.study.quiz.models import Category, Question, digest
from games.tables.columns import Columns
from games.tables.errors import BadFile, at_line
from games.tables.table import UNREADABLE, Row, Table

REQUIRED = "category", "question", "correct", "wrong1", "wrong2", "wrong3"
COLUMNS = Columns(
    headings={name: name.replace("wrong", "wrong ?") for name in (*REQUIRED, "explanation")},
    other_headings={
        "category": "categorie",
        "correct": "(right|correct) answer|bonne reponse|reponse correcte",
        **{f"wrong{n}": f"(wrong answer|mauvaise reponse|faux) ?{n}" for n in (1, 2, 3)},
        "explanation": "explication",
    },
    required=REQUIRED,
    no_header=gettext_lazy(
        "No column headings were found. One row must have these: category, question, correct, "
        "wrong1, wrong2, wrong3."
    ),
)
QUOTE_IT = gettext_lazy("Put quotation marks around text that contains a comma or a semicolon.")


@dataclass
class Entry:
    row: Row
    category: str
    question: Question
    seems_split: bool  # at a separator that was meant as part of a cell
    is_new: bool = False


def checked(table: Table) -> list[Entry]:
    if not table.rows:
        raise BadFile(_("The file has no questions below its headings."))
    entries, problems = [], []
    firsts: dict[tuple[str, str], Entry] = {}
    for row in table.rows:
        try:
            entries.append(entry := _entry(row, table))
        except ValidationError as error:
            problems.append(at_line(row.line, " ".join(error.messages)))
            continue
        first = firsts.setdefault((digest(entry.category), entry.question.wording), entry)
        if set(first.question.answers) != set(entry.question.answers) or (
            first.question.correct != entry.question.correct
        ):
            problem = _("Line %d has the same question with other answers.") % first.row.line
            problems.append(at_line(row.line, problem))
    if problems:
        raise BadFile(*problems)
    return entries


def _entry(row: Row, table: Table) -> Entry:
    if row.overflows:
        problem = _("A cell is in a column that has no heading.")
        raise ValidationError([problem, QUOTE_IT] if table.is_delimited else problem)
    if empty := [name for name in REQUIRED if not row.cells[name]]:
        raise ValidationError(_("These columns are empty: %s.") % ", ".join(empty))
    cells = {name: _checked_cell(name, cell) for name, cell in row.cells.items()}
    category, question = Category(name=cells.pop("category")), Question(**cells)
    category.clean()
    question.clean()
    question.wording = digest(question.question)
    seems_split = table.is_delimited and (row.reads_as_prose or _answer_asks(row))
    return Entry(row, category.name, question, seems_split)


def _checked_cell(name: str, cell: str) -> str:
    model, field = (Category, "name") if name == "category" else (Question, name)
    most: int = getattr(model._meta.get_field(field), "max_length", 0)
    words = {"column": name, "most": most}
    if len(cell) > most:
        raise ValidationError(_("“%(column)s” is longer than %(most)d characters.") % words)
    if UNREADABLE.search(cell):
        raise ValidationError(_("“%(column)s” contains a character that cannot be shown.") % words)
    return cell if name in ("question", "explanation") else " ".join(cell.split())


def _answer_asks(row: Row) -> bool:
    """Whether the question mark is on one answer, and not on the question."""
    asking = [name for name in REQUIRED if row.cells[name].endswith(("?", "\uff1f"))]
    return len(asking) == 1 and asking != ["question"]
