import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path
from django.utils.module_loading import import_string

from league.server.doorman import Doorman

# Every spectator asks for these, again and again.
SPECTATOR_PAGES = {"home", "felt", "game", "room", "champions", "rail", "rail-hand", "floor", "station", "guide"}

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
pages = Doorman(get_asgi_application(), shared=SPECTATOR_PAGES)
sockets = [route for routes in settings.SOCKET_ROUTES for route in import_string(routes)]
http = URLRouter([*import_string("league.api.mount.routes"), re_path("", pages)])  # type: ignore[arg-type]

application = ProtocolTypeRouter({"http": http, "websocket": AllowedHostsOriginValidator(URLRouter(sockets))})
