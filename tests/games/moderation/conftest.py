import pytest
from django.contrib.auth.models import Group

from tests import factories


@pytest.fixture
def boss(db):
    return factories.person("boss", is_staff=True, is_superuser=True)


@pytest.fixture
def admin(as_, boss):
    return as_(boss)


@pytest.fixture
def warden(db):
    warden = factories.person("warden", is_staff=True)
    warden.groups.add(Group.objects.get(name="Moderators"))
    return warden


@pytest.fixture
def moderator(as_, warden):
    return as_(warden)


@pytest.fixture
def take():
    """`take(client, "warn", player)` confirms that measure. Without a row it is the site's."""

    def post(client, slug, row=None, **fields):
        place = f"{row._meta.app_label}/{row._meta.model_name}/{row.pk}" if row else "club"
        return client.post(f"/admin/{place}/{slug}/", {"reason": "Because"} | fields)

    return post
