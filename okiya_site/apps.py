from importlib import import_module

from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import pre_migrate

from games.rules.iki.game import Iki


class SiteConfig(AppConfig):
    name = "okiya_site"

    def ready(self) -> None:
        import_module("okiya_site.celery")  # shared tasks are sent through its app
        from okiya_site.data import upgrading  # it imports models

        # The signal is sent once for each app with models, which this one is not.
        pre_migrate.connect(upgrading.prepare, sender=apps.get_app_config("accounts"))
        if settings.IKI_DECK:
            Iki.deck = settings.IKI_DECK
