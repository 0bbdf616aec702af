"""The embedded league's only publisher. It watches the database, so games played by another process are seen too."""

from django.db import connection
from django.db.models import Q

from league.games import feed
from league.games.models import Game


class Relay:
    def __init__(self) -> None:
        self.data_version = -1
        self.published: dict[str, Game] = {}

    def poll(self) -> None:
        with connection.cursor() as cursor:
            (data_version,) = cursor.execute("PRAGMA data_version").fetchone()
        if data_version == self.data_version:
            return
        self.data_version = data_version
        games = list(Game.objects.filter(Q(closed_at=None) | Q(id__in=self.published)).defer("memory"))
        for game in games:
            last = self.published.get(game.id)
            if last is None or feed.has_news(last, game):
                feed.publish(game, after=last.aired_through if last else None)
        self.published = {game.id: game for game in games if not game.closed_at}
