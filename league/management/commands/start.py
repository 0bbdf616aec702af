from typing import Any

from league.games import show
from league.minds.lineup import lineup
from league.terminal.command import LeagueCommand, console


class Command(LeagueCommand):
    def run(self, **_: Any) -> dict[str, Any]:
        return {"game": show.start_show(lineup()).id}

    def show(self, result: dict[str, Any]) -> None:
        console.print(f"Sit-n-go {result['game']} is on the home page. It plays while `league up` is running.")
