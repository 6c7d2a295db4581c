from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CompetitionsConfig(AppConfig):
    name = "games.competitions"
    verbose_name = _("Competitions")

    def ready(self) -> None:
        from games.competitions import interruptions, results
        from games.matches import outages, signals

        signals.match_finished.connect(results.mark_stale)
        signals.match_annulled.connect(results.mark_stale)
        outages.outage_ended.connect(interruptions.note_outage)
