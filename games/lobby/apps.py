from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.lobby import services
        from games.matches import heartbeat

        heartbeat.outage_ended.connect(services.credit_outage)
