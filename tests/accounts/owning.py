"""What an account's owner does, through the pages."""

import re

from accounts.models import Mail
from tests.factories import PASSWORD

NEW_PASSWORD = "another-path-7"


def log_in(client, name="maple", password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": name, "password": password}, **options)


def sign_up(client, email="maple@example.org", name="maple", **fields):
    fields |= {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields)


def link_to(address):
    """The path in the last mail for this address."""
    text = Mail.objects.filter(to=address).latest("pk").text
    return re.search(r"https://okiya.test(/\S+)", text)[1]


def change_password(client, **fields):
    fields |= {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post("/accounts/password/change/", fields).url == "/accounts/"


def reset_by(client, address, **fields):
    client.post("/accounts/password/reset/", {"email": address, **fields})
    form = client.get(link_to(address)).url
    return client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
