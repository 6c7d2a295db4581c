"""Adding a file's questions to the bank: all of them, or none."""

import re
from dataclasses import dataclass
from typing import IO

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from games.study.quiz.importing import table
from games.study.quiz.importing.errors import BadFile, at_line, shortened
from games.study.quiz.models import Category, Question, digest

UNREADABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ufffd]")


@dataclass(frozen=True)
class Entry:
    line: int
    category: str
    question: Question


@dataclass(frozen=True)
class Report:
    added: int
    unchanged: int
    notes: list[str]

    def __str__(self) -> str:
        return _("%(added)d added, %(unchanged)d unchanged") % vars(self)


def import_questions(file: IO[bytes], *, model_written: bool = False) -> Report:
    """Raises `BadFile`. A question that its category has already is left as it is."""
    sheet = table.read(file)
    entries = checked(sheet.rows)
    notes = [_("The column “%s” was ignored.") % heading[:40] for heading in sheet.ignored]
    with transaction.atomic():
        categories = _categories(entries, notes)
        bank = Question.objects.filter(category__in=categories.values())
        known = {(old.category_id, name): old for old in bank for name in (old.key, old.wording)}
        new = []
        for entry in entries:
            question = entry.question
            question.category, question.model_written = categories[entry.category], model_written
            kept = known.setdefault((question.category_id, question.wording), question)
            if kept is question:
                new.append(question)
            elif _substance(kept) != _substance(question):
                note = _("The bank has another version of this question, which stays.")
                notes.append(at_line(entry.line, note))
        Question.objects.bulk_create(new, batch_size=500)
    return Report(len(new), len(entries) - len(new), shortened(notes))


def checked(rows: list[table.Row]) -> list[Entry]:
    entries, problems = [], []
    firsts: dict[tuple[str, str], Entry] = {}
    for row in rows:
        try:
            entries.append(entry := _entry(row))
        except ValidationError as error:
            problems.append(at_line(row.line, " ".join(error.messages)))
            continue
        first = firsts.setdefault((digest(entry.category), entry.question.wording), entry)
        if set(first.question.answers) != set(entry.question.answers) or (
            first.question.correct != entry.question.correct
        ):
            problem = _("Line %d has the same question with other answers.") % first.line
            problems.append(at_line(row.line, problem))
    if problems:
        raise BadFile(*problems)
    return entries


def _entry(row: table.Row) -> Entry:
    if row.overflows:
        raise ValidationError(
            _("A cell has no heading. Text that holds the separator needs quotation marks.")
        )
    if empty := [name for name in table.REQUIRED if not row.cells[name]]:
        raise ValidationError(_("Nothing is given for %s.") % ", ".join(empty))
    cells = {name: _checked_cell(name, cell) for name, cell in row.cells.items()}
    category, question = Category(name=cells.pop("category")), Question(**cells)
    category.clean()
    question.clean()
    question.identify()
    return Entry(row.line, category.name, question)


def _checked_cell(name: str, cell: str) -> str:
    model, field = (Category, "name") if name == "category" else (Question, name)
    most: int = getattr(model._meta.get_field(field), "max_length", 0)
    words = {"column": name, "most": most}
    if len(cell) > most:
        raise ValidationError(_("“%(column)s” is longer than %(most)d characters.") % words)
    if UNREADABLE.search(cell):
        raise ValidationError(_("“%(column)s” holds a damaged or control character.") % words)
    return cell if name in ("question", "explanation") else " ".join(cell.split())


def _categories(entries: list[Entry], notes: list[str]) -> dict[str, Category]:
    """Locked, so that of two imports at once the second finds what the first added."""
    categories = {}
    for name in sorted(dict.fromkeys(entry.category for entry in entries), key=digest):
        categories[name], is_new = Category.objects.select_for_update().get_or_create(
            name_digest=digest(name), defaults={"name": name}
        )
        if is_new:
            notes.append(_("“%s” is a new category.") % name)
    return categories


def _substance(question: Question) -> tuple[object, ...]:
    return question.wording, question.correct, set(question.answers), question.explanation
