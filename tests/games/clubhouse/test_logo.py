import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from accounts.models import Club
from accounts.models.club import OWN_PICTURES
from games.clubhouse.models import Picture
from games.moderation.models import Action
from tests.games.pages.test_app import site_of

RED, BLUE, PAPER = (255, 0, 0, 255), (0, 0, 255, 255), (245, 238, 221, 255)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour="red", size=(40, 40), mode="RGB", kind="PNG"):
    return saved(Image.new(mode, size, colour), kind)


def ring(colour):
    image = Image.new("RGBA", (200, 200))
    image.paste(colour, (50, 50, 150, 150))
    image.paste((0, 0, 0, 0), (80, 80, 120, 120))
    return saved(image)


def upload(admin, content, **fields):
    file = SimpleUploadedFile("logo.png", content)
    return admin.post("/admin/setup/logo/", {"logo": file, **fields}, follow=True)


def stored(name):
    return Image.open(io.BytesIO(Picture.objects.get(name=name).png))


def test_the_logo_is_everywhere_and_open_in_a_private_club(admin, client):
    before = site_of(client.get("/service-worker.js"))
    upload(admin, plain())
    Club.objects.update(private=True)
    page = client.get("/", follow=True).text
    worker = site_of(client.get("/service-worker.js"))
    icons = json.loads(client.get("/manifest.webmanifest").content)["icons"]
    addresses = {*re.findall(r'"(/logo/.*?)"', page), *(icon["src"] for icon in icons)}
    assert addresses == set(map(Club.get().picture, OWN_PICTURES))
    assert worker["icon"] in addresses
    assert worker["cache"] != before["cache"]
    assert set(re.findall(r'(?:src|href)="(.*?)"', client.get("/offline/").text)) == set(
        worker["offlineFiles"]
    )
    for address in addresses:
        assert "immutable" in client.get(address)["Cache-Control"]
    for icon in icons:
        size = Image.open(io.BytesIO(client.get(icon["src"]).content)).size
        assert "{}x{}".format(*size) == icon["sizes"]


def test_a_new_logo_has_a_new_address_and_can_be_removed(admin, client):
    upload(admin, plain("red"))
    old = Club.get().picture("logo")
    upload(admin, plain("blue"))
    assert Club.get().picture("logo") != old
    assert "no-store" in client.get(old)["Cache-Control"]
    for _ in range(2):
        admin.post("/admin/setup/logo/remove/")
    assert (client.get(old).status_code, "/logo/" in client.get("/").text) == (404, False)
    assert [entry.kind for entry in Action.objects.all()] == ["remove_logo", "logo", "logo"]


def test_a_stale_page_leaves_a_newer_logo(admin):
    upload(admin, plain("red"), seen="")
    assert "after you opened the page" in upload(admin, plain("blue"), seen="").text
    admin.post("/admin/setup/logo/remove/", {"seen": ""})
    assert stored("logo").getpixel((9, 9)) == RED


def test_a_photo_is_turned_upright_and_loses_what_else_it_held(admin):
    photo = Image.new("RGB", (400, 200), "blue")
    photo.paste("red", (0, 0, 200, 200))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "a-secret"
    upload(admin, saved(photo, "JPEG", exif=exif) + b"a-secret")
    logo = stored("logo")
    assert logo.size == (96, 192)
    assert logo.getpixel((48, 20)) == pytest.approx(RED, abs=3)
    assert logo.getpixel((48, 170)) == pytest.approx(BLUE, abs=3)
    assert not any(b"a-secret" in bytes(each.png) for each in Picture.objects.all())


@pytest.mark.parametrize(("ink", "ground"), [("red", PAPER), ("white", (39, 64, 107, 255))])
def test_transparency_is_kept_but_where_a_phone_would_show_black(admin, ink, ground):
    upload(admin, ring(ink))
    assert [stored("icon-192").getpixel(at)[3] for at in [(2, 2), (96, 96)]] == [255, 0]
    assert stored("apple-touch-icon").getpixel((90, 90)) == ground
    # The logo's corner touches the circle that no phone cuts off, 111 pixels in.
    corner = [stored("maskable-512").getpixel((at, at)) == ground for at in (109, 114)]
    assert corner == [True, False]


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (plain(kind="WEBP"), RED),
        (plain(kind="GIF"), RED),
        (plain((0, 255, 255, 0), mode="CMYK", kind="JPEG"), RED),
        (plain(0x8000, mode="I;16"), (128, 128, 128, 255)),
        (plain(size=(5000, 1)), RED),
    ],
    ids=["WebP", "GIF", "CMYK", "16 bits", "a line"],
)
def test_other_kinds_of_picture(admin, content, colour):
    upload(admin, content)
    assert stored("logo").getpixel((0, 0)) == pytest.approx(colour, abs=3)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG, WebP or GIF"),
        (lambda: plain(kind="TIFF"), "not a PNG, JPEG, WebP or GIF"),
        (lambda: plain(size=(400, 400))[:200], "damaged"),
        (lambda: b"", "empty"),
        (lambda: plain((0, 0, 0, 0), mode="RGBA"), "completely transparent"),
        (lambda: plain(0, (5001, 5000), "1"), "25 million pixels, and"),
        (lambda: plain(0, (10_001, 1), "1"), "10000 on a side"),
        (lambda: plain() + bytes(6 * 1024 * 1024), "may be up to 6 MB"),
    ],
)
def test_other_files_are_refused_and_the_logo_stays(admin, content, words):
    upload(admin, plain("blue"))
    assert words in upload(admin, content()).context["form"].errors["logo"][0]
    assert stored("logo").getpixel((9, 9)) == BLUE


def test_the_welcome_is_text_and_stays_inside_a_private_club(client, as_, maple):
    Club.objects.create(name="Moss", welcome="Hello <b>all</b>")
    for page in client.get("/"), as_(maple).get("/"):
        assert ("Hello &lt;b&gt;all" in page.text, page.text.count("<h1")) == (True, 1)
    assert "Hello" in client.get("/manifest.webmanifest").text
    Club.objects.update(private=True)
    assert "Hello" not in client.get("/manifest.webmanifest").text


def test_the_offline_page_is_kept_in_the_players_own_language(client, as_, maple):
    maple.language = "fr"
    maple.save()
    english, french = (site_of(each.get("/service-worker.js")) for each in (client, as_(maple)))
    assert english["cache"] != french["cache"]
    assert "Pas de connexion" in client.get(french["offlinePage"]).text
