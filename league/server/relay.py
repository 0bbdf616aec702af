"""The embedded league's only publisher. It watches the database, so games played by another process are seen too."""

from concurrent.futures import wait
from typing import Any

from channels.layers import get_channel_layer

from league import rows
from league.games import feed
from league.games.models import Game
from league.loop import run


class Relay:
    def __init__(self) -> None:
        self.seen: tuple[int, set[str]] = (-1, set())
        self.published: dict[str, tuple[list[Any], Game]] = {}  # Each game's news, and the game as it was last sent.

    def poll(self) -> None:
        ((data_version,),) = rows.select("PRAGMA data_version", [])
        # Frames cost more than the actions they show, so a table that nobody watches gets none.
        layer = get_channel_layer()
        groups = set(layer.groups.copy())
        if (data_version, groups) == self.seen:
            return
        ids, sending = [name.removeprefix(feed.group("")) for name in groups], []
        source = f"league_game WHERE id IN ({', '.join(['%s'] * len(ids))})"
        source += " OR id = (SELECT id FROM league_game WHERE featured)" * (feed.FEATURED in groups)
        watched = {game_id: news for game_id, *news in rows.select_many(["id", *feed.NEWS], source, ids)}
        self.published = {game_id: last for game_id, last in self.published.items() if game_id in watched}
        for game_id, news in watched.items():
            told, before = self.published.get(game_id, (None, None))
            if news != told:
                game = rows.get(Game, id=game_id)
                message = feed.message(game, before)
                sending += [run(layer.group_send(name, message)) for name in feed.groups_of(game) if name in groups]
                self.published[game_id] = news, game
        self.seen = data_version, groups  # Only now, so that a poll that fails is made again.
        wait(sending)  # While the server is busy, news gathers into fewer messages.
