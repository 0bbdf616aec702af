"""Every feature, through each interface it has. Commands run first, in this order, and then a server is asked."""

from benchmarks import clients, inputs
from benchmarks.scene import Job

SEATS = "professor rose moose petey machine machine"
SPOT = " ".join(f"--{name} {{input[{name}]}}" for name in ("board", "oop", "ip", "pot", "stack"))
GAME, HAND = "/games/{play[game]}", "/games/{play[game]}/hands/{play[hands]}"
EVENT, RUN = "/champions/events/{tournament[tournament]}", "/bench/{bench run[run]}"
HANDS, SPOTS, DAYS, PLAYERS = (15, "hands"), (55, "spots"), (1, "days"), (50, "players")
DECISIONS, COMBOS = (10_000, "decisions"), (100, "combos")


def command(name: str, line: str, *size: object, **more: object) -> Job:
    return Job(name, "command", f"{line} --json", *size, **more)


START_UP = command("start-up", "token create {seed}")
JOBS = [
    Job("help", "command", "--help"),
    Job("play --help", "command", "play --help"),
    START_UP,
    # The table and its record.
    command("play", f"play --seat {SEATS} --hands {{n}} --seed {{seed}}", *HANDS),
    command("export", "export {play[game]} --out game.jsonl", *HANDS, streams=True),
    command("export phh", "export {play[game]} --format phh --out game.phhs", *HANDS, streams=True),
    Job("export", "page", f"{GAME}/export/jsonl/", *HANDS, streams=True),
    command("verify", "verify {export[out]}", *HANDS),
    command("replay", "replay {export phh[out]}", *HANDS),
    command("replies", "replies {input}", 500, "replies", given=inputs.replies),
    Job("game", "page", f"{GAME}/", *HANDS),
    Job("game", "API", f"/api/v1{GAME}/hands", *HANDS),
    Job("replay", "page", f"{HAND}/", *HANDS, needs=1),
    Job("replay", "API", f"/api/v1{HAND}", *HANDS, needs=1),
    Job("replay deck", "page", f"{HAND}/deck/", *HANDS, needs=1),
    Job("replay stage", "page", f"{HAND}/stage/", *HANDS, needs=1),
    Job("table", "socket", f"/ws{GAME}/", *HANDS, needs=1),
    Job("overlay", "socket", "/ws/overlay/table/{play[game]}/", *HANDS, needs=1),
    Job("rooms", "API", clients.room(clients.over_rest), *HANDS, repeats=False),
    Job("rooms", "MCP", clients.room(clients.over_mcp), *HANDS, repeats=False),
    # Solving and measuring.
    command("solve", f"solve {SPOT}", *COMBOS, given=inputs.spot),
    Job("study", "page", clients.study, *COMBOS, repeats=False),
    command("book", "book solve --players {n} --stack 85", 3, "seats", large=5, needs=15),
    Job("book", "page", "/book/"),
    command("match", "match model:instant machine --hands {n} --seed {seed}", 10, "hands"),
    Job("match", "page", "/matches/{match[match]}/", 10, "hands"),
    Job("match", "API", "/api/v1/matches/{match[match]}", 10, "hands"),
    command("grade", "grade {input}", 4, "hands", given=inputs.histories),
    command("bench run", "bench run --mind model:instant --spots {n}", *SPOTS),
    command("bench report", "bench report {bench run[run]} --out report.html", *SPOTS),
    Job("bench run", "page", f"{RUN}/", *SPOTS),
    Job("bench run", "API", "/api/v1/bench/runs/{bench run[run]}", *SPOTS),
    Job("bench spot", "page", f"{RUN}/1/", *SPOTS, needs=1),
    Job("bench board", "page", "/bench/", *SPOTS, needs=1),
    command("school gate", "school gate --mind model:instant"),
    Job("school", "page", "/school/"),
    # The House.
    command("house day", "house day --days {n} --seed {seed}", *DAYS),
    command("house audit", "house audit", *DAYS, given=lambda scene, _: scene["house day"]),
    Job("house floor", "page", "/house/", *DAYS, needs=1, given=lambda scene, _: scene["house day"]),
    Job("house ledger", "page", "/house/ledger/{house day[entries]}/", *DAYS, needs=1),
    command("pit blackjack", "pit blackjack 8,8 T"),
    command("pit run", "pit run --mind machine --size {n} --seed {seed}", 4, "units"),
    Job("pit run", "page", "{pit run[page]}", 4, "units"),
    command("tournament", "tournament --charts-only --players {n} --seed {seed}", *PLAYERS),
    Job("tournament", "page", f"{EVENT}/", *PLAYERS),
    Job("tournament replay", "page", f"{EVENT}/hands/{{tournament[hands]}}/", *PLAYERS, needs=1),
    command("integrity score", "integrity score {input}", 10_000, "items", given=inputs.scores),
    Job("integrity detect", "API", clients.detect, 26, "items", large=256),
    # Broadcasting.
    command("station guide", "station guide {input}", 2, "shows a day", given=inputs.grid),
    Job("station guide", "page", "/guide/"),
    Job("station feed", "API", "/guide/all.ics"),
    command("tape highlights", "tape highlights {play[game]}", *HANDS),
    command("tape episode", "tape episode {play[game]} --max-seconds {n} --out night.mp4", 4, "seconds"),
    # All of the above, kept; and then a long record.
    command("backup", "backup --out league.zip", *HANDS, streams=True, given=lambda scene, _: scene["play"]),
    command("credentials", "credentials", *DECISIONS, given=inputs.record),
    Job("credentials", "page", "/credentials/{credentials[minds][0][id]}/", *DECISIONS, needs=1),
    Job("credentials", "API", "/api/v1/credentials", *DECISIONS, needs=1, given=lambda scene, _: scene["credentials"]),
    command("dataset", "dataset --out decisions.parquet", *DECISIONS, streams=True, given=inputs.record),
    Job("dataset", "page", "/data/decisions.csv", *DECISIONS, streams=True, given=inputs.record),
]
