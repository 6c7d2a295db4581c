"""A member list's columns, and the person on each of its rows."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.forms import AddressField, RealNameField
from accounts.models import User
from games.tables.columns import Columns, plain
from games.tables.errors import BadFile, at_line
from games.tables.table import Row, Table
from okiya_site.common.spreadsheets import from_text

LONGEST_CELL = 500
ADDRESS = AddressField(max_length=254)
REAL_NAME = RealNameField(required=False)
MAIL = "(e ?mails?|mails?|courriels?)"
BEFORE_MAIL = "adresses?( de)?|your|votre|contact|member( s)?|primary|personal|home|work"


def _is_address(cell: str) -> bool:
    try:
        return bool(_address(cell))
    except ValidationError:
        return False


COLUMNS = Columns(
    headings={
        "email": f"(adresses? (de )?)?({MAIL}|mel)|{MAIL} ?(add?ress(es|e)?)"
        "|(adresse|courrier) electronique|adresse de messagerie",
        "full": "(full|real) ?name|nom (complet|reel)|noms? (et |& |\\+ |, )?prenoms?"
        "|prenoms? (et |& |\\+ |, )?noms?|first (name )?(and|&) last name",
        "first": "(first|given|fore) ?names?|prenoms?( s)?",
        "last": "(last|family|sur) ?names?|nom de famille",
        "name": "names?|noms?( s)?",  # which is whichever part the other columns leave
        "username": "user ?name|pseudo",
    },
    other_headings={
        "email": f"(({BEFORE_MAIL}) )*{MAIL}( [^@]*)?",
        "first": "first|(your|votre) (first name|prenom)",
        "last": "last|your (last name|surname)|nom d usage",
        "name": "(your|votre|member|player)( s)? (full )?(name|nom)|nom (du|de l) \\w+"
        "|members?|membres?|players?|joueurs?|adherents?( e)?",
    },
    required=["email"],
    no_header=gettext_lazy(
        "No column of e-mail addresses was found. Give it the heading “E-mail”, and give the "
        "column of names the heading “Name”."
    ),
    is_listed=_is_address,
)


@dataclass(frozen=True)
class Person:
    line: int
    email: str  # blank only for a member who has none
    name: str


def people(table: Table) -> list[Person]:
    """Raises `BadFile`, which names every bad row. A row of totals is left out, with a note."""
    if table.rows and _is_total(table.rows[-1]):
        table.notes.append(at_line(table.rows.pop().line, _("This row of totals was ignored.")))
    if not table.rows:
        raise BadFile(_("The file has nobody below its headings."))
    found, problems = [], []
    for row in table.rows:
        try:
            found.append(_person(row))
        except ValidationError as error:
            problems.append(at_line(row.line, " ".join(error.messages)))
    if problems:
        raise BadFile(*problems)
    return found


def is_same_name(one: str, other: str) -> bool:
    """In any order, and with or without capitals and accents."""
    return sorted(plain(one).split()) == sorted(plain(other).split())


def _is_total(row: Row) -> bool:
    cells = [plain(cell[:LONGEST_CELL]) for cell in row.cells.values()]
    return "@" not in "".join(cells) and any(re.match(r"tota(ls?|ux)\b", cell) for cell in cells)


def _person(row: Row) -> Person:
    if any(len(cell) > LONGEST_CELL for cell in row.cells.values()):
        raise ValidationError(_("A cell is too long to be a name or an e-mail address."))
    cells = {column: from_text(cell) for column, cell in row.cells.items()}
    name = REAL_NAME.clean(_name(cells))
    if cells["email"]:
        return Person(row.line, _address(cells["email"]), name)
    # The site's own download also lists the members who have no address.
    if cells["username"] and User.objects.named(cells["username"]).exists():
        return Person(row.line, "", name or cells["username"])
    problem = _("There is no e-mail address for “%s”. Add one, or remove the row.")
    raise ValidationError(problem % (name or Truncator(cells["username"]).chars(40)))


def _address(cell: str) -> str:
    quoted = Truncator(cell).chars(80)
    if len(cell) <= LONGEST_CELL:
        addresses = re.findall(r"[^\s<>,;:/\"']+@[^\s<>,;:/\"']+", cell.lower())
        if len(set(addresses)) > 1:
            raise ValidationError(_("“%s” has more than one e-mail address. Keep one.") % quoted)
        try:
            # A list that is pasted from a mail keeps the marks between its addresses.
            return str(ADDRESS.clean(names.clean_address(cell.strip(",; "))))
        except ValidationError:
            pass
    raise ValidationError(_("“%s” is not a valid e-mail address.") % quoted)


def _name(cells: dict[str, str]) -> str:
    first, last, name = cells["first"], cells["last"], cells["name"]
    if cells["full"]:
        return cells["full"]
    if first and last:
        return f"{first} {last}"
    # A whole name may stand beside one of its parts.
    part, whole = set(plain(first or last).split()), set(plain(name).split())
    if part < whole:
        return name
    beside_address = cells["email"].partition("<")[0].strip("\"' ") if "<" in cells["email"] else ""
    return f"{first} {name} {last}".strip() or ("" if "@" in beside_address else beside_address)
