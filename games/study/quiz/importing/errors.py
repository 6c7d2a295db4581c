from django.utils.translation import gettext as _

from okiya_site.common.refusals import Invalid

MOST_TOLD = 20


class BadFile(Invalid):
    def __init__(self, *problems: str) -> None:
        self.problems = shortened(list(problems))
        super().__init__("\n".join(self.problems))


def at_line(line: int, problem: str) -> str:
    return _("Line %(line)d: %(problem)s") % {"line": line, "problem": problem}


def shortened(remarks: list[str]) -> list[str]:
    if len(remarks) <= MOST_TOLD:
        return remarks
    return [*remarks[:MOST_TOLD], _("And %d more.") % (len(remarks) - MOST_TOLD)]
