from importlib import import_module

from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        # Importing these registers the league's event types, and the feed's receiver.
        import_module("league.minds.model.trace")
        import_module("league.games.feed")
