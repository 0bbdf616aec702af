"""The embedded league's only publisher. It watches the database, so games played by another process are seen too."""

from channels.layers import get_channel_layer
from django.db import connection
from django.db.models import Q

from league.games import feed
from league.games.models import Game


class Relay:
    def __init__(self) -> None:
        self.seen: tuple[int, set[str]] = (-1, set())
        self.published: dict[str, Game] = {}

    def poll(self) -> None:
        with connection.cursor() as cursor:
            (data_version,) = cursor.execute("PRAGMA data_version").fetchone()
        # Frames cost more than the actions they show, so a table that nobody watches gets none.
        groups = set(get_channel_layer().groups.copy())
        if (data_version, groups) == self.seen:
            return
        self.seen = data_version, groups
        watched = Q(id__in=[name.removeprefix(feed.group("")) for name in groups])
        if feed.FEATURED in groups:
            watched |= Q(featured=True)
        games = list(Game.objects.filter(watched).defer("memory")) if groups else []
        for game in games:
            last = self.published.get(game.id)
            if last is None or feed.has_news(last, game):
                feed.publish(game, after=last.aired_through if last else None)
        self.published = {game.id: game for game in games}
