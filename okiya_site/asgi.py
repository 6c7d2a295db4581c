"""The web process: `daphne okiya_site.asgi:application`."""

import gc

import django

from okiya_site.cli import load_settings
from okiya_site.runtime import requirements

load_settings()
requirements.of_daphne()
django.setup(set_prefix=False)  # which the imports below need

from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.api.asgi import Waits  # noqa: E402
from okiya_site import routing  # noqa: E402
from okiya_site.handlers import Pages  # noqa: E402
from okiya_site.limits import bodies, files, responses, sockets  # noqa: E402
from okiya_site.runtime import stopping  # noqa: E402
from okiya_site.runtime.pulse import pulse  # noqa: E402
from okiya_site.security import AtTheRoot  # noqa: E402

application = AtTheRoot(ProtocolTypeRouter({"http": Waits(Pages()), "websocket": routing.sockets}))
bodies.install()
responses.install()
sockets.install()
files.raise_limit()
# With thousands of sockets, the collector's pauses would be the slowest moves.
gc.freeze()
# A closed socket is cyclic garbage that only a full collection frees, so those must not be too
# rare. Python also holds them back until the long-lived objects have grown by a quarter.
gc.set_threshold(5_000, 10, 10)
pulse.start()
stopping.follow_server()
