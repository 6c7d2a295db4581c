"""Filling a PostgreSQL database with a site's year of play, in bulk SQL.

For each player there are ten matches. One match in 200 is running, bots sit in three of ten, and
the lower a player's id the more they play. One player in twenty is online.
"""
# mypy: allow-untyped-calls

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from games.ladder.ladders import LADDERS
from games.lobby.presets import PRESETS
from games.rules.okiya.puzzles import EASIEST, HARDEST
from games.study.review.services import review_match
from tests import factories

FIRST = 100  # seeded players and matches have ids above this
SYLLABLES = (
    "ARRAY['Ka','mi','To','ra','Su','no','Ha','ki','Yu','me','Sa','ri','No','ko','Ma','tsu']"
)
FAR = "now() + interval '2 days'"  # nothing falls due by itself
TALLY = {"games": 1, "choices": 4, "sound": "3 + match_id % 2", "deep": 1, "deep_sound": 0}


def sql(statement: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else []


def insert(label: str, source: str, **columns: object) -> None:
    """A row for each of `source`, from these SQL expressions and the other fields' defaults."""
    meta = apps.get_model(label)._meta
    values = {name: str(value).replace("%", "%%") for name, value in columns.items()}
    defaults = []
    for field in meta.concrete_fields:
        if field.column not in values and not field.generated and field is not meta.auto_field:
            values[field.column] = "%s"
            defaults.append(field.get_db_prep_save(field.get_default(), connection))
    names = ", ".join(map(connection.ops.quote_name, values))
    select = f"SELECT {', '.join(values.values())} FROM {source.replace('%', '%%')}"
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {meta.db_table} ({names}) {select}", defaults)
    if "id" in columns and meta.auto_field:
        sql(f"SELECT setval('{meta.db_table}_id_seq', max(id)) FROM {meta.db_table}")


def seed(players: int) -> None:
    call_command("migrate", verbosity=0)
    # Matches 1 and 2 are really played. The rest copy their states, and have no moves.
    maple, iris = factories.person("maple"), factories.person("iris")
    review_match(factories.match(maple, iris, factories.OPENER_LINE).pk)
    factories.match(maple, iris, "c4 b3 c3", factories.SLOW)
    factories.person("boss", is_staff=True, is_superuser=True)
    sql("SELECT setseed(0.5); SET work_mem = '256MB'; SET maintenance_work_mem = '512MB'")
    with _unchecked():
        _people(players)
        _matches(players)
        _results()
        _lobby()
        _paperwork()
    sql("VACUUM ANALYZE")
    sql("RESET ALL")


@contextmanager
def _unchecked() -> Iterator[None]:
    """Without foreign keys, and with the plain indexes built afterwards, which is much quicker."""
    indexes = sql(
        """SELECT indexname, indexdef FROM pg_indexes
        WHERE schemaname = 'public' AND indexdef NOT LIKE '%UNIQUE%'"""
    )
    sql("SET session_replication_role = replica")
    sql("; ".join(f'DROP INDEX "{name}"' for name, _ in indexes))
    yield
    sql("; ".join(definition for _, definition in indexes))


def _every(nth: int, offset: int = 0) -> str:
    return f"accounts_user u WHERE id > {FIRST} AND id % {nth} = {offset}"


def _people(players: int) -> None:
    insert(
        "accounts.User",
        f"generate_series({FIRST + 1}, {FIRST + players}) n",
        id="n",
        username=f"({SYLLABLES})[1 + n % 16] || lower(({SYLLABLES})[1 + n / 16 % 16]) || n",
        email="md5(n::text) || '@example.org'",
        is_active="n % 100 <> 37",
        is_program="n % 500 = 39",
        is_guest="n % 50 = 43",
        is_kept="n % 50 = 43",  # as an earlier sweep would have left them
        date_joined=f"now() - interval '365 days' * (1 - (n - {FIRST})::float / {players})",
        last_login="now() - interval '200 days' * random() ^ 2",
    )
    seen = "CASE WHEN id % 20 = 0 THEN now() ELSE last_login - interval '1 hour' END"
    insert("accounts.Presence", _every(1), player_id="id", seen_at=seen)
    others = f"generate_series(1, 3) n, {_every(1)} AND id > {FIRST + 30}"
    insert("accounts.Follow", others, by_id="id", player_id="id - n * 7")
    insert("accounts.Block", _every(30), by_id="id", player_id="id - 11")
    insert("matches.Vacation", _every(100, 11), player_id="id", started_at="now()", ends_at=FAR)


def _matches(players: int) -> None:
    last, bots = FIRST + 10 * players, list(User.objects.filter(is_bot=True).order_by("pk"))
    sql(
        f"""CREATE TEMP TABLE plan AS SELECT *,
            CASE WHEN id % 10 < 3 THEN (ARRAY{[bot.pk for bot in bots]})[1 + id / 10 % {len(bots)}]
                ELSE {FIRST + 1} + (one - {FIRST} + floor(({players} - 1) * random() ^ 2))::int
                    % {players} END AS other,
            CASE WHEN playing THEN 'playing' WHEN luck < 0.03 THEN 'aborted' ELSE 'finished'
                END AS status,
            CASE WHEN id % 11 = 0 AND NOT playing THEN 'iki' ELSE 'okiya' END AS game,
            CASE WHEN id % 7 = 0 OR playing AND id % 3 > 0 THEN 3 ELSE 0 END AS days,
            id % 10 > 1 AS rated
        FROM (SELECT n AS id, random() AS luck,
            {FIRST + 1} + floor({players} * random() ^ 2)::int AS one,
            n > {last - players // 10} AND n % 20 < 10 AS playing,
            now() - interval '365 days' * (({last} - n)::float / {last}) AS at
            FROM generate_series({FIRST + 1}, {last}) n) drawn;
        DELETE FROM plan USING accounts_user u
        WHERE playing AND u.id IN (one, other) AND NOT u.is_active"""
    )
    away = "(playing AND days > 0 AND one % 100 = 11)"
    insert(
        "matches.Match",
        """plan p JOIN (SELECT id = 2 AS playing, options, setup, state, to_move
        FROM matches_match) played USING (playing) ORDER BY id""",
        **{name: name for name in ("id", "game", "rated", "status", "options", "setup", "state")},
        clock_days="days",
        clock_seconds="CASE days WHEN 0 THEN 180 ELSE 0 END",
        assisted="id % 50 = 0",
        to_move="to_move",
        waiting_for_id="CASE WHEN playing THEN one END",
        clock_started_at="CASE WHEN playing THEN now() END",
        deadline=f"CASE WHEN playing AND NOT {away} THEN {FAR} END",
        warn_at=f"CASE WHEN playing AND days > 0 AND NOT {away} THEN {FAR} END",
        stopped=away,
        ending="""CASE WHEN playing THEN '' WHEN luck < 0.03 THEN 'abort' WHEN luck < 0.04
            THEN 'walk_out' WHEN luck < 0.2 THEN 'resignation' ELSE 'played_out' END""",
        started_at="at",
        ended_at="CASE WHEN NOT playing THEN at + interval '1 second' END",
    )
    sql(
        """CREATE TEMP TABLE sat AS SELECT id AS match_id, number, rated, at, game, status,
            game || CASE days WHEN 0 THEN '-live' ELSE '-correspondence' END AS ladder,
            CASE number WHEN 1 THEN one ELSE other END AS player_id,
            CASE WHEN status = 'finished' THEN 1 + (number + (luck < 0.5)::int) % 2 END AS rank
        FROM plan, generate_series(0, 1) number ORDER BY id"""
    )
    insert(
        "matches.Seat",
        "sat",
        **{name: name for name in ("match_id", "number", "player_id", "rank")},
        result="CASE rank WHEN 1 THEN 'win' WHEN 2 THEN 'loss' ELSE '' END",
        rating=1500,
        provisional=False,
        has_moved="status <> 'aborted'",
        rating_change="CASE WHEN rated THEN 30 - 20 * rank END",
    )


def _results() -> None:
    counted = f"rated AND rank IS NOT NULL AND player_id > {FIRST}"
    insert(
        "ladder.Rating",
        f"sat WHERE {counted} GROUP BY player_id, ladder",
        player_id="player_id",
        ladder="ladder",
        points="1500 + 400 * (random() + random() + random() - 1.5)",
        matches="count(*)",
        matches_against_people="count(*)",
        opponents="count(*) / (1 + 9 * (player_id % 20 = 3)::int)",  # a few keep to one friend
        provisional="count(*) < 10",
        played_at="max(at)",
    )
    assert {slug for (slug,) in sql("SELECT DISTINCT ladder FROM ladder_rating")} == set(LADDERS)
    insert(
        "ladder.RatingChange",
        f"sat JOIN ladder_rating r USING (player_id, ladder) WHERE {counted} ORDER BY match_id",
        rating_id="r.id",
        match_id="match_id",
        before="points + match_id % 40",
        change="30 - 20 * rank",
        created_at="at",
    )
    _rivalries()
    reviewed = "sat WHERE game = 'okiya' AND rank IS NOT NULL"
    insert("review.Review", f"{reviewed} AND number = 0", match_id="match_id", claimed_until="at")
    same = {name: name for name in ("match_id", "player_id", "rated")}
    insert("review.Performance", reviewed, ended_at="at", expected=1, variance=1, **same, **TALLY)


def _rivalries() -> None:
    """One in forty is made lopsided, and one resignation in four was early."""
    pairs = f"""(SELECT one.*, other.player_id AS opponent_id FROM sat one JOIN sat other
        ON one.match_id = other.match_id AND one.number <> other.number
        WHERE one.rated AND one.rank IS NOT NULL AND one.player_id > {FIRST}
        AND other.player_id > {FIRST}) met"""
    extra = "6 * (min(match_id) % 40 = 5 AND min(rank) = 1)::int"
    insert(
        "ladder.Rivalry",
        f"{pairs} JOIN ladder_rating r USING (player_id, ladder) GROUP BY r.id, opponent_id",
        rating_id="r.id",
        opponent_id="opponent_id",
        matches=f"count(*) + {extra}",
        counted=f"count(*) + {extra}",
        wins=f"sum(2 - rank) + {extra}",
        losses="sum(rank - 1)",
        points="sum(30 - 20 * rank)",
        played_at="max(at)",
    )
    early = {"match_id": "match_id", "loser_id": "player_id", "winner_id": "opponent_id"}
    insert(
        "ladder.EarlyLoss", f"{pairs} WHERE rank = 2 AND match_id % 25 = 4", **early, rated_at="at"
    )


def _lobby() -> None:
    """One match in ten began as a challenge, and two players in a hundred have one open."""
    terms = {"game": "'okiya'", "options": "'{}'", "rated": True, "clock_days": 3}
    insert(
        "lobby.Challenge",
        "plan WHERE id % 10 = 5",
        **terms,
        id="'old' || id",
        challenger_id="one",
        status="'started'",
        match_id="id",
        created_at="at",
        expires_at="at",
    )
    insert(
        "lobby.Challenge",
        _every(50, 20),
        **terms | {"clock_days": "id / 50 % 2", "clock_seconds": "180 * (1 - id / 50 % 2)"},
        id="'open' || id",
        challenger_id="id",
        listed=True,
        created_at="now() - interval '1 hour' * random()",
        expires_at=FAR,
    )
    insert(
        "lobby.Place",
        "lobby_challenge c LEFT JOIN plan ON plan.id = match_id, generate_series(0, 1) n",
        challenge_id="c.id",
        number="n",
        player_id="CASE n WHEN 0 THEN challenger_id ELSE other END",
        accepted="n = 0 OR other IS NOT NULL",
    )
    # Queues empty as fast as they fill, so most searches are those that have just been paired.
    search = {"preset": f"'{next(iter(PRESETS))}'", "live": True, "points": 1500, "seen_at": FAR}
    paired = "plan WHERE playing AND days = 0"
    insert("lobby.Search", paired, player_id="one", match_id="id", **search)


def _paperwork() -> None:
    insert(
        "accounts.Notice",
        "plan WHERE at > now() - interval '25 days'",
        player_id="one",
        kind="'match_over'",
        template="'The match is over.'",
        path="'/matches/' || id",
        created_at="at",
        seen="id % 5 > 0",
        mail_at=f"CASE WHEN playing THEN {FAR} END",
    )
    reported = "plan WHERE id % 100 = 5"
    about = {"player_id": "other", "match_id": "id", "created_at": "at"}
    insert(
        "moderation.Report",
        reported,
        **about,
        reporter_id="one",
        reason="(ARRAY['abuse', 'engine', 'stalling'])[1 + id % 3]",
        text="'They would not move for a very long time.'",
        closed_at="CASE WHEN at < now() - interval '7 days' THEN at END",
    )
    insert("moderation.Action", reported, **about, kind="'warn'", reason="'Stalling'")
    insert(
        "puzzles.Puzzle",
        f"generate_series({EASIEST}, {HARDEST}) n",
        position="n",
        goal="'win'",
        rating="n",
    )
    insert("puzzles.Puzzler", _every(3), player_id="id")
