from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.lobby import services
        from games.matches import outages

        outages.outage_ended.connect(services.credit_outage)
        user_logged_out.connect(services.end_rematch_offers)
