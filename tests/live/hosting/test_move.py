"""From the test database to a real PostgreSQL."""

import subprocess
import sys

import psycopg
import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connections
from django.db.models import JSONField, Value
from django.db.utils import ConnectionHandler
from environ import Env
from PIL import Image

from accounts.models import User
from games.clubhouse import logos
from games.clubhouse.models import Page
from games.matches.models import Seat
from games.study.quiz.models import Question
from tests import factories, servers
from tests.live.visitor import Visitor

MOVE = sys.executable, "-m", "okiya_site", "move_to_postgres"


def everything(database):
    return {
        model._meta.db_table: list(model._base_manager.using(database).order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


@pytest.mark.slow
def test_everything_moves_once_and_the_site_goes_on(on_sqlite, tmp_path, push_service, as_):
    maple, iris = factories.person("maple"), factories.person("iris")
    phone = push_service.subscribe_client(as_(maple))
    maple.groups.add(Group.objects.get())
    ended = factories.match(maple, iris, factories.OPENER_LINE)
    running = factories.match(maple, iris, "c4 b3", factories.SLOW)
    Seat.objects.filter(player=iris, match=ended).update(orders=Value(None, JSONField()))
    Seat.objects.filter(player=maple, match=ended).update(orders=["\t\\N 置屋\n"])
    Question.objects.first().delete()
    boss = factories.person(is_staff=True, is_superuser=True)
    logos.replace(by=boss, logo=Image.new("RGBA", (8, 8), "red"))
    Page.objects.create(slug="rules", title="Règlement", published=True)
    gone = factories.person().pk
    User.objects.filter(pk=gone).delete()

    with servers.Postgres() as postgres, psycopg.connect(postgres.url, autocommit=True) as target:
        env = servers.Process(env={"DATABASE_URL": postgres.url}).env

        User.objects.filter(pk=iris.pk).update(password="x" * 200)  # only SQLite takes this
        failed = subprocess.run(MOVE, env=env, capture_output=True, text=True)
        assert "Nothing was moved: value too long" in failed.stderr
        assert not target.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").rowcount
        iris.save()

        subprocess.run(MOVE, env=env, check=True)
        handler = ConnectionHandler({"default": {}, "moved": Env.db_url_config(postgres.url)})
        connections["moved"] = handler["moved"]
        try:
            assert everything("moved") == everything("default")
        finally:
            handler.close_all()
            del connections["moved"]
        assert "already has tables" in servers.one_line(*MOVE, env=env)

        with servers.embedded(env=env) as server:
            pine = Visitor(server.url).sign_up("pine")
            pine.post("/play/", bot="Koi")
            assert pine.path == f"/matches/{running.pk + 1}/"
            ids = target.execute("SELECT id FROM accounts_user WHERE username = 'pine'").fetchall()
            assert ids == [(gone + 1,)]
            questions = target.execute(f"SELECT 1 FROM {Question._meta.db_table}").rowcount
            assert questions == Question.objects.count()
            Visitor(server.url).log_in("maple").post("/accounts/push/test/")
            servers.eventually(lambda: "This is a test" in phone.titles)

            elsewhere = env | {"OKIYA_DATA_DIR": str(tmp_path)}
            second = "-m", "okiya_site", "serve", "--port", str(servers.free_port())
            said = servers.one_line(sys.executable, *second, env=elsewhere)
            assert "already running on DATABASE_URL" in said
