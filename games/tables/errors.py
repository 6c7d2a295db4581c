from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from okiya_site.common.refusals import Invalid

MOST_TOLD = 20


class BadFile(Invalid):
    def __init__(self, *problems: str) -> None:
        self.problems = shortened(list(problems))
        super().__init__("\n".join(self.problems))


def at_line(line: int, problem: str) -> str:
    return _("Line %(line)d: %(problem)s") % {"line": line, "problem": problem}


def shortened(remarks: list[str]) -> list[str]:
    if (more := len(remarks) - MOST_TOLD) <= 0:
        return remarks
    rest = ngettext("And %(count)d more.", "And %(count)d more.", more) % {"count": more}
    return [*remarks[:MOST_TOLD], rest]
