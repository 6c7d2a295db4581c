"""The web process: `daphne okiya_site.asgi:application`."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "okiya_site.settings")
pages = get_asgi_application()  # sets Django up, which the imports below need

from channels.routing import ProtocolTypeRouter  # noqa: E402

from okiya_site.routing import sockets  # noqa: E402
from okiya_site.runtime.pulse import pulse  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
pulse.start()
