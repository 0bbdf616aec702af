from importlib import import_module

from django.apps import AppConfig


class BroadcastConfig(AppConfig):
    name = "broadcast"

    def ready(self) -> None:
        # Importing these connects their receivers.
        import_module("broadcast.show.wiring")
        import_module("broadcast.station.wiring")
        import_module("broadcast.uploads.restoring")
        import_module("broadcast.warm")
