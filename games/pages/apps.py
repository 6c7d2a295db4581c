from django.apps import AppConfig


class PagesConfig(AppConfig):
    name = "games.pages"

    def ready(self) -> None:
        from accounts.notifications import nudges
        from accounts.notifications.push import messages
        from games.pages import inbox

        nudges.FINGERPRINTS["inbox"] = inbox.fingerprint_of
        messages.TURN_COUNTS.append(inbox.turns_of)
