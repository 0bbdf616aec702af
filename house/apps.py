from importlib import import_module

from django.apps import AppConfig


class HouseConfig(AppConfig):
    name = "house"

    def ready(self) -> None:
        # Importing these offers their guests to the show, and registers a lab as a kind of mind.
        import_module("house.challengers.season")
        import_module("house.labs.seat")
