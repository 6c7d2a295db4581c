"""Adding a file's questions to the bank: all of them, or none."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from games.study.quiz.importing import table
from games.study.quiz.importing.errors import BadFile, at_line, shortened
from games.study.quiz.models import Category, Question, category_key, digest, give_keys

UNREADABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ufffd]")


@dataclass
class Entry:
    row: table.Row
    category: str
    question: Question
    is_new: bool = False


@dataclass(frozen=True)
class Report:
    entries: list[Entry]
    notes: list[str]

    @property
    def new(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_new]

    @property
    def counts(self) -> dict[str, int]:
        return {"added": len(self.new), "unchanged": len(self.entries) - len(self.new)}

    def __str__(self) -> str:
        return _("%(added)d added, %(unchanged)d unchanged") % self.counts


def preview(text: str) -> Report:
    """What importing would do. Raises `BadFile`."""
    sheet = table.read(text)
    entries = checked(sheet.rows)
    return _compare(sheet, entries, _new_categories(entries))


def import_questions(text: str, *, model_written: bool = False) -> Report:
    """Raises `BadFile`. A question that its category has already is left as it is."""
    sheet = table.read(text)
    entries = checked(sheet.rows)
    with transaction.atomic():
        new_categories = _new_categories(entries)
        categories = _locked_categories(entries)
        report = _compare(sheet, entries, new_categories)
        for entry in report.new:
            entry.question.category = categories[entry.category]
            entry.question.model_written = model_written
        new = [entry.question for entry in report.new]
        give_keys(new)
        Question.objects.bulk_create(new, batch_size=500)
    return report


def _compare(sheet: table.Table, entries: list[Entry], new_categories: list[str]) -> Report:
    """Marks the entries that the bank lacks, and notes whatever deserves a second look."""
    notes = [at_line(each.row.line, _split_note(each)) for each in entries if each.row.seems_split]
    notes += [_("The column “%s” was ignored.") % heading[:40] for heading in sheet.ignored]
    notes += [_("“%s” is a new category.") % name for name in new_categories]
    names = {digest(entry.category) for entry in entries}
    bank = Question.objects.filter(category__name_digest__in=names).select_related("category")
    by_key = {(old.category.name_digest, old.key): old for old in bank}
    by_wording = {(old.category.name_digest, old.wording): old for old in bank}
    for entry in entries:
        category, question = digest(entry.category), entry.question
        # An edited question is still known by its key, which comes from its first wording.
        first = question.wording, category_key(category, question.wording)
        edited = by_key.get((category, first[0])) or by_key.get((category, first[1]))
        kept = by_wording.setdefault((category, question.wording), edited or question)
        entry.is_new = kept is question
        if _substance(kept) != _substance(question):
            note = _("The bank has another version of this question, which stays.")
            notes.append(at_line(entry.row.line, note))
    return Report(entries, shortened(notes))


def _split_note(entry: Entry) -> str:
    return _(
        "A cell may have been cut in two. The question is “%(question)s”, and its right answer is "
        "“%(correct)s”. Text that holds the separator needs quotation marks."
    ) % {"question": entry.question.question, "correct": entry.question.correct}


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
            problem = _("Line %d has the same question with other answers.") % first.row.line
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
    question.wording = digest(question.question)
    return Entry(row, category.name, question)


def _checked_cell(name: str, cell: str) -> str:
    model, field = (Category, "name") if name == "category" else (Question, name)
    most: int = getattr(model._meta.get_field(field), "max_length", 0)
    words = {"column": name, "most": most}
    if len(cell) > most:
        raise ValidationError(_("“%(column)s” is longer than %(most)d characters.") % words)
    if UNREADABLE.search(cell):
        raise ValidationError(_("“%(column)s” holds a damaged or control character.") % words)
    return cell if name in ("question", "explanation") else " ".join(cell.split())


def _new_categories(entries: list[Entry]) -> list[str]:
    old = set(Category.objects.values_list("name_digest", flat=True))
    names = {digest(entry.category): entry.category for entry in reversed(entries)}
    return sorted(name for known_as, name in names.items() if known_as not in old)


def _locked_categories(entries: list[Entry]) -> dict[str, Category]:
    """So that of two imports at once the second finds what the first added."""
    categories = Category.objects.select_for_update()
    return {
        name: categories.get_or_create(name_digest=digest(name), defaults={"name": name})[0]
        for name in sorted(dict.fromkeys(entry.category for entry in entries), key=digest)
    }


def _substance(question: Question) -> tuple[object, ...]:
    return question.wording, question.correct, set(question.answers), question.explanation
