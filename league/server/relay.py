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
        self.published: dict[str, tuple[list[Any], int]] = {}  # Each game's news, and the last event that was sent.

    def poll(self) -> None:
        ((data_version,),) = rows.select("PRAGMA data_version", [])
        # Frames cost more than the actions they show, so a table that nobody watches gets none.
        layer = get_channel_layer()
        groups = set(layer.groups.copy())
        if (data_version, groups) == self.seen:
            return
        self.seen, before, self.published = (data_version, groups), self.published, {}
        ids, sending = [name.removeprefix(feed.group("")) for name in groups], []
        source = f"league_game WHERE id IN ({', '.join(['%s'] * len(ids))})"
        source += " OR id = (SELECT id FROM league_game WHERE featured)" * (feed.FEATURED in groups)
        for game_id, *news in rows.select_many(["id", *feed.NEWS], source, ids):
            told, through = before.get(game_id, (None, None))
            if news != told or through is None:
                game = rows.get(Game, id=game_id)
                message, through = feed.message(game, through), game.aired_through
                sending += [run(layer.group_send(name, message)) for name in feed.groups_of(game) if name in groups]
            self.published[game_id] = news, through
        wait(sending)  # While the server is busy, news gathers into fewer messages.
