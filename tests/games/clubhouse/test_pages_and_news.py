from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Club
from games.clubhouse.models import Article, Page
from tests.games.moderation.forms import Form

PAGES, NEWS = "/admin/clubhouse/page/", "/admin/clubhouse/article/"


def write(admin, kind="", **typed):
    return Form(admin, f"{PAGES}add/?kind={kind}").send(**{"body": "Be **kind**"} | typed)


def test_a_page_is_linked_once_it_is_published_and_until_it_is_deleted(admin, client):
    write(admin, "rules")
    page = Page.objects.get()
    assert client.get("/pages/house-rules/").status_code == 404
    assert "This is a draft" in admin.get("/pages/house-rules/").text
    assert "/pages/" not in client.get("/accounts/signup/").text

    edit = admin.get(f"{PAGES}add/?kind=rules").url
    Form(admin, edit).send(body=page.body, published="on")
    assert "Be <strong>kind</strong>" in client.get("/pages/house-rules/").text
    links = [client.get(at).text.count("/pages/house-rules/") for at in ("/", "/accounts/signup/")]
    assert links == [2, 3]  # the menu, the footer, and the form

    admin.post(PAGES, {"action": "delete_selected", "_selected_action": page.pk, "post": "yes"})
    assert "/pages/" not in client.get("/").text


def test_each_page_gets_an_address_of_its_own(admin):
    for title in "Règles & co", "Règles & co", "将棋":
        write(admin, title=title)
    assert [page.slug for page in Page.objects.all()] == ["regles-co", "regles-co-2", "page"]
    assert "Another page has that address" in write(admin, title="A", slug="page").text


def test_there_is_one_page_of_each_kind(admin):
    first, second = (Form(admin, f"{PAGES}add/?kind=about") for _ in range(2))
    first.send(body="One")
    answer = second.send(body="Two")
    assert "already a page of that kind" in answer.text
    assert "Two</textarea>" in answer.text


def test_a_private_club_shows_outsiders_only_the_pages_that_it_marks(admin, client):
    for kind in Page.Kind:
        write(admin, kind, published="on", body=f"All about {kind}")
    Club.objects.update(private=True)
    readable = {
        page.kind for page in Page.objects.all() if client.get(page.get_absolute_url()).text
    }
    assert readable == {"privacy", "contact"}
    login = client.get("/accounts/login/").text
    assert ("/pages/privacy/" in login, "About the club" in login) == (True, False)
    assert "All about rules" in client.get("/accounts/signup/").text
    Club.objects.update(sign_up="invitation")
    assert "All about rules" not in client.get("/accounts/signup/").text


def test_a_stale_form_overwrites_nothing(admin):
    Form(admin, f"{NEWS}add/").send(title="Cup", body="Old")
    address = f"{NEWS}{Article.objects.get().pk}/change/"
    first, second, third = (Form(admin, address) for _ in range(3))
    first.send(body="New", published="on")
    date = Article.objects.get().date
    second.send(body="Old", title="The cup")
    assert "changed elsewhere" in third.send(body="Other").text
    article = Article.objects.get()
    assert (article.title, article.body, article.is_out) == ("The cup", "New", True)
    assert article.date.replace(microsecond=0) == date.replace(microsecond=0)


def test_news_that_is_dated_ahead_waits(time, admin, client):
    later = {"date_0": "2030-01-16", "date_1": "09:00"}
    Form(admin, f"{NEWS}add/").send(title="The cup", body="Come **all**", published="on", **later)
    address = Article.objects.get().get_absolute_url()
    assert (client.get(address).status_code, "/news/" in client.get("/").text) == (404, False)
    assert "announcement/add/?article" not in admin.get(NEWS).text
    time.passes(timedelta(days=1))
    for page in client.get("/"), admin.get("/"), client.get("/news/"):
        assert all(words in page.text for words in ("The cup", "Come all", "16 Jan 2030"))
    assert "16 janvier 2030" in client.get(address, headers={"Accept-Language": "fr"}).text


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_a_date_that_some_time_zone_does_not_have_is_refused(admin, day):
    page = Form(admin, f"{NEWS}add/").send(title="Cup", body="Come", date_0=day, date_1="00:00")
    assert "between 1900 and 2200" in page.text
    assert not Article.objects.exists()


def test_the_home_page_has_the_latest_news_and_the_archive_has_the_rest(db, client):
    for day in range(12):
        date = timezone.now() - timedelta(days=day)
        Article.objects.create(title=f"Day {day}.", body="Hello", published=True, date=date)
    shown = {
        address: [day for day in range(12) if f"Day {day}." in client.get(address).text]
        for address in ("/", "/news/?page=2")
    }
    assert shown == {"/": [0, 1, 2], "/news/?page=2": [10, 11]}


@pytest.mark.parametrize(
    ("text", "shown"), [("# <b>", "<h2>&lt;b&gt;</h2>"), ("a" * 20_001, "at most 20000")], ids=len
)
def test_the_preview(admin, text, shown):
    assert shown in admin.post("/admin/markdown/", {"text": text}).text
