import re
from html import unescape

import pytest
from django.urls import reverse

from accounts.models import Invitation
from games.matches import chat
from games.moderation.models import Action, Report
from tests import factories
from tests.factories import OPENER_LINE, fresh
from tests.games.moderation.forms import Form

QUEUE = "/admin/moderation/report/"
HOSTILE = '"><b id=x>{{ 7 }}%s</b>'


def send(client, player, match="", **fields):
    url = f"{reverse('report', args=[player])}?match={match}"
    return client.post(url, {"reason": "abuse", "text": "Rude"} | fields)


def test_reporting_needs_a_login_and_someone_else(client, as_, maple):
    assert send(client, maple).url.startswith("/accounts/login/")
    for name in "maple", "Sparrow", "nobody", "a\0b":
        assert send(as_(maple), name).status_code == 404


def test_only_a_match_of_both_can_be_attached(as_, maple, iris, pine):
    theirs, mine = (factories.match(each, pine, OPENER_LINE).pk for each in (iris, maple))
    for match in theirs, mine, "x", "²", "-1", "9" * 30:
        assert send(as_(maple), iris, match).status_code == 404


@pytest.mark.parametrize(
    "fields",
    [{"text": "x" * 1001}, {"reason": ""}, {"text": "\0"}, {"reason": "other", "text": ""}],
)
def test_a_bad_report_is_refused(as_, maple, iris, fields):
    assert send(as_(maple), iris, **fields).context["form"].errors
    assert not Report.objects.exists()


def test_one_report_is_open_at_a_time(as_, moderator, take, maple, iris):
    for match in "", factories.match(maple, iris, OPENER_LINE).pk:
        assert send(as_(maple), iris, match).status_code == 302
        assert "reported this already" in send(as_(maple), iris, match).text
    take(moderator, "close", Report.objects.get(match=None))
    assert send(as_(maple), iris).status_code == 302


def test_reports_are_limited_in_rate(as_, maple):
    *_, last = (send(as_(maple), factories.person()) for _ in range(6))
    assert "5 reports an hour" in last.text
    assert Report.objects.count() == 5


def test_the_queue_has_open_reports_first(moderator, take, maple):
    first, second, third = (
        Report.objects.create(reporter=factories.person(), player=maple, reason="name")
        for _ in range(3)
    )
    take(moderator, "close", first, reason="Fine")
    assert "closed already" in take(moderator, "close", first).text
    queue = moderator.get(QUEUE, {"player": maple.pk}).context["cl"].result_list
    assert (list(queue), queue[2].note) == ([second, third, first], "Fine")


def test_what_people_type_stays_text(admin, as_, take, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    chat.say(seat=match.seats[0], text=HOSTILE)
    send(as_(iris), maple, match.pk, text=HOSTILE)
    report = Report.objects.get()
    take(admin, "settings", name=HOSTILE, sign_up="open")
    take(admin, "banner", banner=HOSTILE)
    take(admin, "invite", real_name=HOSTILE)
    for slug, row in ("warn", maple), ("annul", match), ("close", report):
        take(admin, slug, row, reason=HOSTILE)
    invitation = f"/admin/accounts/invitation/{Invitation.objects.get().pk}/"
    for url in [
        "/admin/",
        "/admin/club/settings/",
        QUEUE,
        f"{QUEUE}{report.pk}/change/",
        "/admin/moderation/action/",
        f"/admin/moderation/action/{Action.objects.first().pk}/change/",
        f"/admin/accounts/user/{maple.pk}/change/",
        f"/admin/matches/match/{match.pk}/change/",
        "/admin/accounts/invitation/",
        f"{invitation}change/",
        f"{invitation}revoke/",
    ]:
        page = admin.get(url).text
        assert "&lt;b id=x&gt;{{ 7 }}%s" in page, url
        assert not re.search(r"<b id=x|\sstyle=|<style|<script>", page), url


def test_from_report_to_annulment(as_, moderator, maple, iris):
    def follow(page, label):
        return unescape(re.search(rf'href="([^"]+)">\s*{label}', page.text)[1])

    def confirm(page, label, reason):
        return moderator.post(follow(page, label), {"reason": reason}, follow=True)

    match = factories.match(maple, iris, OPENER_LINE)
    chat.say(seat=match.seats[0], text="My solver says hello")
    assert send(as_(iris), maple, match.pk, reason="engine").url == match.get_absolute_url()

    queue = moderator.get(follow(moderator.get("/admin/"), "<strong>1</strong> open report"))
    page = moderator.get(follow(queue, "Report #"))
    assert "My solver says hello" in page.text
    page = confirm(page, "Annul match", "Admitted it in chat")
    page = confirm(page, "Suspend", "Engine help")
    assert confirm(page, "Close report", "Annulled and suspended").request["PATH_INFO"] == QUEUE

    assert fresh(match).annulled_at
    assert iris.ratings.get().points == 1500
    assert "annulled" in str(iris.notices.get())
    assert [entry.kind for entry in Action.objects.all()] == ["close_report", "suspend", "annul"]
    assert moderator.get("/admin/").context["open_reports"] == 0


def test_a_report_from_a_profile_offers_the_recent_matches(as_, moderator, maple, iris, pine):
    rude, quiet = (factories.match(maple, iris, OPENER_LINE) for _ in range(2))
    elsewhere = factories.match(maple, pine, OPENER_LINE)
    chat.say(seat=rude.seats[0], text="You are hopeless")
    client = as_(iris)
    offered = re.findall(r'<option value="(\d+)"', client.get("/report/maple/").text)
    assert offered == [str(quiet.pk), str(rude.pk)]

    form = Form(client, "/report/maple/")
    assert "match" in form.send(reason="abuse", match=elsewhere.pk).context["form"].errors
    form.send(reason="abuse")
    assert "You are hopeless" in moderator.get(f"{QUEUE}{Report.objects.get().pk}/change/").text


def test_a_report_without_a_match_lists_theirs_but_no_chat(as_, moderator, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    chat.say(seat=match.seats[0], text="Between us")
    send(as_(iris), maple)
    page = moderator.get(f"{QUEUE}{Report.objects.get().pk}/change/").text
    assert f"/admin/matches/match/{match.pk}/change/" in page
    assert "Between us" not in page


def test_a_report_says_what_a_deletion_erased(as_, admin, take, maple, iris):
    match = factories.match(maple, iris, OPENER_LINE)
    chat.say(seat=match.seats[0], text="You are hopeless")
    send(as_(iris), maple, match.pk)
    for player in maple, iris:
        take(admin, "erase", player)
    page = admin.get(f"{QUEUE}{Report.objects.get().pk}/change/").text
    assert f"Deleted.{maple.pk} was deleted, so their chat messages were erased" in page
    assert "anything that they wrote here was erased" in page
    assert "There is no chat" not in page


def test_an_old_link_to_report_a_deleted_player_explains(as_, admin, take, maple, iris):
    match, client = factories.match(maple, iris, OPENER_LINE), as_(iris)
    take(admin, "erase", maple)
    for name in "maple", f"Deleted.{maple.pk}":
        for ask in client.get, client.post:
            answer = ask(f"/report/{name}/?match={match.pk}", follow=True)
            assert "That account has been deleted" in answer.text
    assert not Report.objects.exists()


def test_a_report_follows_a_player_who_is_renamed_while_it_is_typed(as_, admin, take, maple, iris):
    take(admin, "rename", maple, name="momiji")
    send(as_(iris), "maple")
    assert Report.objects.get().player == maple
