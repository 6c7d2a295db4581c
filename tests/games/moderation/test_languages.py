"""Moderators and players need not share a language, so nothing is stored in only one."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin as django_admin
from django.contrib.auth.models import Group
from django.db import connection
from django.utils import translation
from django.utils.functional import Promise

from accounts.models import Notice, User
from games.moderation import group
from games.moderation.admin.invitations.measures import InviteForm
from games.moderation.models import Action
from games.moderation.services import results
from games.moderation.tasks import end_suspensions
from tests import factories
from tests.factories import OPENER_LINE, PASSWORD
from tests.games.competitions.hosting import people, started
from tests.games.moderation.forms import Form

pytestmark = pytest.mark.usefixtures("time")
LOG = "/admin/moderation/action/"


def reads(player, language):
    User.objects.filter(pk=player.pk).update(language=language)


def in_both(text):
    """What `text()` gives in English and in French."""
    return [translation.override(language)(text)() for language in ("en-gb", "fr")]


def test_the_end_of_a_mute_is_dated_in_the_readers_language(moderator, warden, take, maple):
    reads(warden, "fr")
    take(moderator, "mute", maple, until="2030-02-05")
    english, french = in_both(maple.notices.get().__str__)
    assert english == "A moderator has muted you until 5 February 2030, 00:00 UTC: Because"
    assert "jusqu’au 5 février 2030 à 00:00 UTC" in french


def test_unmuting_withdraws_a_notice_given_in_another_language(moderator, warden, take, maple):
    reads(warden, "fr")
    take(moderator, "mute", maple, until="2030-02-05")
    reads(warden, "en-gb")
    take(moderator, "unmute", maple)
    assert str(maple.notices.get()) == "You are no longer muted, and can chat again."


def test_a_french_moderators_annulments_add_up_in_one_notice(moderator, warden, take, maple, iris):
    reads(warden, "fr")
    played = [factories.match(maple, iris, OPENER_LINE) for _ in range(2)]
    lost = -sum(match.seat_of(iris.pk).rating_change for match in played)
    take(moderator, "annul-wins", maple, days=30)
    assert in_both(iris.notices.get(kind="moderation").__str__) == [
        f"A moderator has annulled your recent losses to maple, and returned your rating points "
        f"({lost}).",
        f"Un modérateur a invalidé vos récentes défaites contre maple et vous a rendu vos "
        f"points Elo ({lost}).",
    ]


def test_the_sites_own_reasons_are_read_in_either_language(
    admin, boss, take, as_, time, maple, iris
):
    reads(maple, "fr")
    as_(maple).post("/accounts/delete/", {"password": PASSWORD})
    take(admin, "suspend", iris, until="2030-01-16", reason="Closed")
    time.passes(timedelta(days=1))
    end_suspensions()
    english = admin.get(LOG).text
    reads(boss, "fr")
    french = admin.get(LOG).text
    assert "At their own request." in english
    assert "À sa demande." in french
    assert "La suspension est arrivée à son terme." in french
    assert ">Closed<" in french  # what a moderator typed is never translated


def test_a_rename_without_a_reason_says_so_in_either_language(admin, boss, maple):
    reads(boss, "fr")
    Form(admin, f"/admin/accounts/user/{maple.pk}/change/").send(username="momiji")
    reasons = ["No reason was given.", "Aucun motif n’a été donné."]
    assert in_both(Action.objects.get().shown_reason) == reasons
    assert [text.partition(": ")[2] for text in in_both(maple.notices.get().__str__)] == reasons


def test_the_log_names_a_season_in_either_language(moderator, warden, take):
    reads(warden, "fr")
    league = started("league", people(3), repeats=True)
    take(moderator, "cancel", league)
    english, french = in_both(Action.objects.get().shown_detail)
    assert (english[-10:], french[-10:]) == (", season 1", ", saison 1")


def test_the_log_names_settings_in_either_language(admin, take):
    take(admin, "settings", name="Okiya", sign_up="open", organisers="staff")
    english, french = in_both(Action.objects.get().shown_detail)
    assert "Only admins and moderators" in english
    assert "modérateurs" in french


def test_there_is_one_group_of_moderators_in_any_language(admin, boss, take, maple):
    reads(boss, "fr")
    with translation.override("fr"):
        group.create(apps.get_app_config("moderation"), verbosity=0)
    take(admin, "appoint", maple)
    assert [each.name for each in Group.objects.all()] == ["Moderators"]
    assert maple.groups.exists()


def test_the_admin_names_every_app_and_model_in_the_readers_language():
    for model, page in django_admin.site._registry.items():
        for meta in model._meta, *(inline.model._meta for inline in page.inlines):
            names = meta.app_config.verbose_name, meta.verbose_name, meta.verbose_name_plural
            assert all(isinstance(name, Promise) for name in names), meta.label
            assert "verbose_name_plural" in meta.original_attrs, meta.label  # or Django adds an s


def test_a_players_page_names_their_ladders(moderator, warden, maple):
    reads(warden, "fr")
    factories.rating(maple, 1500)
    assert (
        "<p>Okiya · En direct</p>" in moderator.get(f"/admin/accounts/user/{maple.pk}/change/").text
    )


def test_notices_from_before_a_rewording_are_translated(boss, maple, iris):
    factories.match(maple, iris, OPENER_LINE)
    results.annul_wins(by=boss, player=maple, reason="Because", days=1)
    migration = import_module("games.moderation.migrations.0005_reword_notices")
    for old, new in migration.REWORDED.items():
        Notice.objects.update(template=old, words={"points": "8"})
        migration.reword(apps, SimpleNamespace(connection=connection))
        assert {notice.template for notice in Notice.objects.all()} == {new}
        assert in_both(Notice.objects.first().__str__)[1].startswith("Un modérateur a invalidé")


def test_an_invitation_asks_for_a_real_name_and_not_a_username():
    assert in_both(InviteForm.base_fields["real_name"].label.__str__) == [
        "Their real name",
        "Son nom réel",
    ]
