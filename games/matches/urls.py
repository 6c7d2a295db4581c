from django.urls import path

from games.matches.converters import MATCH_ID
from games.matches.views import chat, conditional, match

urlpatterns = [
    path("next/", match.next_waiting, name="next_match"),
    path(f"{MATCH_ID}/", match.match, name="match"),
    path(f"{MATCH_ID}/act/", match.act, name="match_act"),
    path(f"{MATCH_ID}/poll/", match.poll, name="match_poll"),
    path(f"{MATCH_ID}/seen/", match.seen, name="match_seen"),
    path(f"{MATCH_ID}/chat/", chat.lines, name="match_chat"),
    path(f"{MATCH_ID}/note/", chat.note, name="match_note"),
    path(f"{MATCH_ID}/plan/", conditional.plan, name="match_plan"),
]
