"""The members' directory."""

import re

from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import names, social
from accounts.models import Follow, User
from accounts.requests import PlayerRequest, members_only
from games.ladder.ladders import LADDERS
from games.ladder.models import Rating
from okiya_site.common.accents import folded

PAGE_SIZE, LONGEST_SEARCH = 30, 100


@require_safe
@members_only
@never_cache
def listing(request: PlayerRequest) -> HttpResponse:
    search = names.clean(request.GET.get("q", "").replace("\0", ""))[:LONGEST_SEARCH]
    order = request.GET.get("sort", "")
    members = _members_for(request.user)
    found = _sorted(_matching(members, search) if search else members, order)
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "members": [(member, _ratings(member)) for member in page],
        "search": search,
        "longest_search": LONGEST_SEARCH,
        "order": order,
        "orders": _orders(),
    }
    return render(request, "pages/directory.html", context)


def _members_for(viewer: User) -> QuerySet[User]:
    """A block hides each of the two from the other, as it does in the lobby."""
    members = User.objects.members().exclude(pk__in=social.shunned_by(viewer.pk))
    return members.annotate(
        is_online=Exists(social.online().filter(pk=OuterRef("pk"))),
        is_followed=Exists(Follow.objects.filter(by=viewer, player=OuterRef("pk"))),
    ).prefetch_related(Prefetch("ratings", Rating.objects.filter(matches__gt=0)))


def _matching(members: QuerySet[User], search: str) -> QuerySet[User]:
    """Those who have every word in their name, or in a real name that they show.

    Neither database ignores accents without an extension, so real names are compared here.
    """
    if not (words := _words(search)):
        return members.filter(username__icontains=search)
    shown = User.objects.members().filter(shows_real_name=True).exclude(real_name="")
    by_real_name = []
    for pk, name, real_name in shown.values_list("pk", "username", "real_name"):
        both = f"{name.lower()} {''.join(_words(real_name))}"
        if all(word in both for word in words):
            by_real_name.append(pk)
    by_name = Q(*(Q(username__icontains=word) for word in words))
    return members.filter(by_name | Q(pk__in=by_real_name))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text))


def _orders() -> dict[str, str]:
    return {"name": _("A to Z"), "online": _("Online first"), "newest": _("Newest first")} | {
        slug: _("Rating: %(ladder)s") % {"ladder": ladder} for slug, ladder in LADDERS.items()
    }


def _sorted(members: QuerySet[User], order: str) -> QuerySet[User]:
    name = Lower("username")
    if order == "online":
        return members.order_by(F("is_online").desc(), name)
    if order == "newest":
        return members.order_by("-date_joined", name)
    if order in LADDERS:
        rating = Rating.objects.filter(player=OuterRef("pk"), ladder=order, matches__gt=0)
        return members.order_by(Subquery(rating.values("points")).desc(nulls_last=True), name)
    return members.order_by(name)


def _ratings(member: User) -> list[tuple[str, Rating]]:
    """With each ladder's name, in the ladders' own order."""
    held = {rating.ladder: rating for rating in member.ratings.all()}
    return [(str(ladder), held[slug]) for slug, ladder in LADDERS.items() if slug in held]
