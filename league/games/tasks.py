from league.celery import app
from league.games import show, turns, verdicts


@app.task(name="league.take_turn")
def take_turn(game_id: str, version: int) -> None:
    turns.take_turn(game_id, version)


@app.task(name="league.solve_turn")
def solve_turn(game_id: str, version: int) -> None:
    verdicts.solve_turn(game_id, version)


@app.task(name="league.sweep")
def sweep() -> None:
    show.sweep()
