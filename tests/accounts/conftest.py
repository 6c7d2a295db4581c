import pytest


@pytest.fixture
def with_mail(settings):
    settings.SENDS_MAIL = True
    settings.SITE_URL = "https://okiya.test"
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
