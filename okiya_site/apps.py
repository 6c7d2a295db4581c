from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "okiya_site"

    def ready(self) -> None:
        import_module("okiya_site.celery")  # shared tasks are sent through its app
