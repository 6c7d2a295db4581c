from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.requests import is_partial
from games.matches.errors import by_the_rules
from games.rules.okiya.bots import BOTS
from games.rules.okiya.garden import parse_cell
from games.study.analysis import values
from games.study.analysis.board import Board
from games.study.analysis.forms import LineForm
from games.study.analysis.layout import Layout
from games.study.analysis.line import Line
from games.study.guard import check_free
from okiya_site.common import links
from okiya_site.common.rate_limits import network_asking
from okiya_site.common.refusals import Refusal


@require_safe
@never_cache
def analysis(request: HttpRequest) -> HttpResponse:
    form = LineForm(request.GET)
    if not form.is_valid():
        return render(request, "study/analysis/mistake.html", {"form": form})
    line = form.line
    if move := request.GET.get("move"):
        try:
            with by_the_rules():
                line = line.play(parse_cell(move))
        except Refusal as refusal:
            return _board(request, line, mistake=str(refusal))
    if not is_partial(request) and request.GET.get("position") != str(line.position):
        return redirect(line.address)
    return _board(request, line)


def _board(request: HttpRequest, line: Line, mistake: str = "") -> HttpResponse:
    context: dict[str, object] = {"mistake": mistake, "link": links.to_share(request, line.address)}
    worths = {}
    if not line.position.outcome:
        try:
            check_free(line.position)
            context["bots"] = BOTS
            if not line.hides_values:
                worths = values.of_moves(line.position, network_asking(request))
        except Refusal as refusal:
            context["withheld"] = str(refusal)
    template = "_display.html" if is_partial(request) else "analysis.html"
    return render(request, f"study/analysis/{template}", context | {"board": Board(line, worths)})


@require_safe
@never_cache
def lay_out(request: HttpRequest) -> HttpResponse:
    layout = Layout.of(request.GET.get("tiles", "") + request.GET.get("add", ""))
    template = "_layout.html" if is_partial(request) else "layout.html"
    return render(request, f"study/analysis/{template}", {"layout": layout})
