from django.http import Http404
from django.utils.text import get_text_list
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError

from games.api import errors
from games.api.callers import Bearer
from games.api.calls import challenges, competitions, conditional, export, matches, players, waits
from games.rules.game import GAMES

NAMES = get_text_list([game.name for game in GAMES.values()], "and")

api = NinjaAPI(
    title="Okiya API",
    version="1",
    description=f"Play {NAMES} from a program. Make a token on "
    "[your account page](/accounts/tokens/), and give it to Authorize.",
    urls_namespace="api",
    auth=Bearer(),
    docs=Swagger({"validatorUrl": None, "defaultModelsExpandDepth": 0}),
)
api.add_router("/challenges", challenges.router)
api.add_router("/competitions", competitions.router)
api.add_router("/matches", matches.router)
api.add_router("/matches", conditional.router)
for part in waits, players, export:
    api.add_router("", part.router)
for kind in Exception, Http404, HttpError, ValidationError:  # each of Ninja's own handlers
    api.add_exception_handler(kind, errors.answer)
