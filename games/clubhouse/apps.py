from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _


class ClubhouseConfig(AppConfig):
    name = "games.clubhouse"
    verbose_name = _("Pages and news")

    def ready(self) -> None:
        from games.clubhouse import contents

        for signal in post_save, post_delete:
            signal.connect(contents.list_pages, sender="clubhouse.Page")
            signal.connect(contents.date_news, sender="clubhouse.Article")
