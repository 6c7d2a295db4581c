from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import factories


def test_a_new_token_works_in_the_documentation(visit):
    tab = visit(None, "/accounts/signup/", viewport={"width": 360, "height": 640})
    tab.sign_up("tinkerer")
    tab.go("/accounts/")
    page = tab.page
    tab.link("API tokens").click()
    page.fill("[name=password]", factories.PASSWORD)
    tab.button("Confirm").click()
    page.get_by_label("What is it for?").fill("Trying it out")
    tab.button("Make a token").click()
    secret = page.get_by_label("Your new token").input_value()
    assert not Axe().run(page).response["violations"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    tab.link("See what the API offers.").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_text("Get Me", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("tinkerer")
