from playwright.sync_api import expect

from okiya_site.limits.bodies import MEGABYTE
from tests import factories


def test_a_browser_that_is_uploading_too_much_is_told_the_limit(visit, tmp_path):
    admin = factories.person("maple")
    admin.is_staff = admin.is_superuser = True
    admin.save()
    (tmp_path / "film.csv").write_bytes(b"x" * 40 * MEGABYTE)
    tab = visit(admin, "/admin/quiz/question/import/")
    tab.find("input[type=file]").set_input_files(tmp_path / "film.csv")
    tab.find("input[type=file]").evaluate("input => input.form.requestSubmit()")
    expect(tab.find("main")).to_contain_text("may hold up to 8 MB")
