from collections.abc import Iterable
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from games.competitions.audit import competitions
from games.matches.audit import matches, ratings, reading
from okiya_site.logs import one_line


class Command(BaseCommand):
    help = "Checks every match, rating and competition. The site can keep running."

    def handle(self, *args: Any, **options: Any) -> None:
        self.faults = match_count = rating_count = 0
        try:
            for match in reading.matches():
                match_count += 1
                self.name(f"Match {match.pk}", matches.faults(match))
                self.name(f"Match {match.pk}", ratings.faults_in_rows(match))
            for rating, total, counted, met in reading.ratings():
                rating_count += 1
                whose = f"Rating of player {rating.player_id} on {rating.ladder}"
                self.name(whose, ratings.faults(rating, total, counted, met))
            for competition, faults in competitions():
                self.name(f"Competition {competition.pk}", faults)
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {one_line(error)}") from None
        summary = f"Matches: {match_count}. Ratings: {rating_count}. Faults: {self.faults}."
        if self.faults:
            raise CommandError(summary)
        self.stdout.write(summary)

    def name(self, subject: str, faults: Iterable[str]) -> None:
        for fault in faults:
            self.faults += 1
            self.stdout.write(f"{subject}: {fault}.")
