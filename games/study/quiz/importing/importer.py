"""Adding a file's questions to the bank: all of them, or none."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from games.study.quiz.importing.rows import COLUMNS, QUOTE_IT, Entry, checked
from games.study.quiz.models import Category, Question, category_key, digest, give_keys
from games.tables.errors import at_line, shortened
from games.tables.table import Source, Table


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


def preview(source: Source) -> Report:
    """What importing would do. Raises `BadFile`."""
    sheet = source.table(COLUMNS)
    entries = checked(sheet)
    return _compare(sheet, entries, _new_categories(entries))


def import_questions(source: Source) -> Report:
    """Raises `BadFile`. A question that its category has already is left as it is."""
    sheet = source.table(COLUMNS)
    entries = checked(sheet)
    with transaction.atomic():
        new_categories = _new_categories(entries)
        categories = _locked_categories(entries)
        report = _compare(sheet, entries, new_categories)
        for entry in report.new:
            entry.question.category = categories[entry.category]
        new = [entry.question for entry in report.new]
        give_keys(new)
        Question.objects.bulk_create(new, batch_size=500)
    return report


def _compare(sheet: Table, entries: list[Entry], new_categories: list[str]) -> Report:
    """Marks the entries that the bank lacks, and notes whatever deserves a second look."""
    notes = [at_line(each.row.line, _split_note(each)) for each in entries if each.seems_split]
    notes += sheet.notes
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
            note = _("The quiz already has another version of this question, which is kept.")
            notes.append(at_line(entry.row.line, note))
    return Report(entries, shortened(notes))


def _split_note(entry: Entry) -> str:
    note = _(
        "A cell may have been cut in two. The question is “%(question)s”, and its right answer is "
        "“%(correct)s”."
    ) % {"question": entry.question.question, "correct": entry.question.correct}
    return f"{note} {QUOTE_IT}"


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
