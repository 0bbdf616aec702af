from importlib import import_module

from django.apps import AppConfig

from league.minds.kinds import KINDS, Kind


class HouseConfig(AppConfig):
    name = "house"

    def ready(self) -> None:
        # Importing these offers their guests to the show, and registers a lab as a kind of mind.
        import_module("house.challengers.season")
        import_module("house.labs.seat")
        KINDS["taped"] = Kind("house.seasons.final.TapedMind", instant=True, clocked=False)
