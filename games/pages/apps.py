from django.apps import AppConfig


class PagesConfig(AppConfig):
    name = "games.pages"

    def ready(self) -> None:
        from accounts.notifications import nudges
        from games.pages import inbox

        nudges.FINGERPRINTS["inbox"] = inbox.fingerprint_of
