from importlib import import_module

from django.apps import AppConfig
from django.conf import settings

from games.rules.iki.game import Iki


class SiteConfig(AppConfig):
    name = "okiya_site"

    def ready(self) -> None:
        import_module("okiya_site.celery")  # shared tasks are sent through its app
        if settings.IKI_DECK:
            Iki.deck = settings.IKI_DECK
