from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.lobby import pairing, services
        from games.matches import outages, signals

        outages.outage_ended.connect(services.credit_outage)
        signals.match_finished.connect(pairing.resume_after_no_show)
        user_logged_out.connect(services.end_rematch_offers)
