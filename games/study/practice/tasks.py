from celery import shared_task

from games.study.practice import iki_hints


@shared_task
def find_iki_hint(match_id: int, version: int) -> None:
    iki_hints.find(match_id, version)
