"""Inviting the people in a member list: all of them, or none."""

from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import Invitation, User
from games.moderation.roster.rows import COLUMNS, Person, is_same_name, people
from games.moderation.services import invitations
from games.tables.errors import at_line, shortened
from games.tables.table import Source, Table


class Outcome(models.TextChoices):
    NEW = "new", gettext_lazy("Will be invited")
    MEMBER = "member", gettext_lazy("Already a member")
    INVITED = "invited", gettext_lazy("Already invited")
    EXPIRED = "expired", pgettext_lazy("invitation", "Invitation expired")
    REVOKED = "revoked", pgettext_lazy("invitation", "Invitation revoked")
    REPEATED = "repeated", gettext_lazy("Listed twice")
    SHARED = "shared", gettext_lazy("Not invited: same address as someone else")


@dataclass
class Entry:
    person: Person
    outcome: Outcome


@dataclass(frozen=True)
class Report:
    entries: list[Entry]
    notes: list[str]

    @property
    def new(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.outcome == Outcome.NEW]

    @property
    def counts(self) -> dict[str, int]:
        return {"invited": len(self.new), "unchanged": len(self.entries) - len(self.new)}

    def __str__(self) -> str:
        return _("%(invited)d invited, %(unchanged)d unchanged") % self.counts


def preview(source: Source) -> Report:
    """What importing would do. Raises `BadFile`."""
    table = source.table(COLUMNS)
    listed = people(table)
    known = _known([person.email for person in listed])
    entries, notes = [], []
    firsts: dict[str, Entry] = {}
    for person in listed:
        entries.append(entry := Entry(person, known.get(person.email, Outcome.NEW)))
        if person.email and (first := firsts.setdefault(person.email, entry)) is not entry:
            notes.append(at_line(person.line, _mark_as_second(entry, first)))
        elif entry.outcome == Outcome.EXPIRED:
            note = _("The invitation for %s has expired. Renew it on the list of invitations.")
            notes.append(at_line(person.line, note % person.email))
        elif entry.outcome == Outcome.REVOKED:
            note = _("The invitation for %s was revoked, so no new one is made.")
            notes.append(at_line(person.line, note % person.email))
    if not any(person.name for person in listed):
        notes.insert(0, _("No names were found. A column of names needs the heading “Name”."))
    return Report(entries, shortened(notes) + shortened(table.notes + _spilt(table)))


def import_members(source: Source, *, by: User | None, file_name: str, language: str) -> Report:
    """`by` is None on the command line. Raises `BadFile`."""
    report = preview(source)
    wanted = {entry.person.email: entry.person.name for entry in report.new}
    made = invitations.invite_all(by=by, reason=file_name, people=wanted, language=language)
    invited = {invitation.email for invitation in made}
    for entry in report.new:
        if entry.person.email not in invited:  # another import has just come first
            entry.outcome = Outcome.INVITED
    return report


def _known(addresses: list[str]) -> dict[str, Outcome]:
    known = {
        invitation.email: _outcome(invitation)
        for invitation in Invitation.objects.filter(email__in=addresses)
    }
    accounts = User.objects.exclude(email="").annotate(address=Lower("email"))
    members = [
        *accounts.filter(address__in=addresses).values_list("address", flat=True),
        *EmailAddress.objects.filter(email__in=addresses).values_list("email", flat=True),
    ]
    return known | dict.fromkeys(["", *members], Outcome.MEMBER)


def _outcome(invitation: Invitation) -> Outcome:
    if invitation.used_by_id:
        return Outcome.MEMBER
    if invitation.revoked:
        return Outcome.REVOKED
    return Outcome.INVITED if invitation.is_usable else Outcome.EXPIRED


def _mark_as_second(entry: Entry, first: Entry) -> str:
    """An address can belong to only one account. Returns the note that says so."""
    person, earlier = entry.person, first.person
    words = {"name": person.name, "address": person.email, "line": earlier.line}
    if person.name and earlier.name and not is_same_name(person.name, earlier.name):
        entry.outcome = Outcome.SHARED
        note = _(
            "%(name)s is not invited, because %(address)s is also on line %(line)d. "
            "Each member needs their own address."
        )
        return note % words
    entry.outcome = Outcome.REPEATED
    first.person = Person(earlier.line, earlier.email, earlier.name or person.name)
    return _("%(address)s is also on line %(line)d, and counts only once.") % words


def _spilt(table: Table) -> list[str]:
    """A name with a comma and no quotation marks spills into a column without a heading."""
    note = _("A cell in a column without a heading was ignored.")
    return [at_line(row.line, note) for row in table.rows if row.overflows]
