from importlib import import_module

from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        # Importing these registers the league's event types, kinds of mind and receivers.
        import_module("league.minds.model.trace")
        import_module("league.games.feed")
        import_module("league.rooms.upkeep")
