from importlib import import_module

from celery.signals import task_postrun, worker_init
from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import pre_migrate

from games.rules.iki.game import Iki
from okiya_site.common import threads
from okiya_site.postgresql import time_outs


class SiteConfig(AppConfig):
    name = "okiya_site"

    def ready(self) -> None:
        import_module("okiya_site.celery")  # shared tasks are sent through its app
        from okiya_site.data import upgrading  # it imports models

        # The signal is sent once for each app with models, which this one is not.
        pre_migrate.connect(upgrading.prepare, sender=apps.get_app_config("accounts"))
        worker_init.connect(time_outs.enforce)
        task_postrun.connect(threads.release_connection)
        if settings.IKI_DECK:
            Iki.deck = settings.IKI_DECK
