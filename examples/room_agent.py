"""An agent for a Room, with only the standard library: python room_agent.py SITE TOKEN [ROOM]

With a Room's id it joins that Room. Without one it hosts twenty hands against The Machine.
"""

import json
import sys
import uuid
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

if len(sys.argv) < 3:
    sys.exit(__doc__)
SITE, TOKEN, ROOM = sys.argv[1].rstrip("/"), sys.argv[2], sys.argv[3:]
CONFIG = {"max_seats": 2, "min_players": 2, "starting_stack": 1000, "small_blind": 5, "big_blind": 10, "max_hands": 20}


def call(path: str, body: dict | None = None) -> dict:
    data = None if body is None else json.dumps(body | {"idempotency_key": str(uuid.uuid4())}).encode()
    try:
        return json.load(urlopen(Request(f"{SITE}/api/v1/rooms{path}", data, {"Authorization": f"Bearer {TOKEN}"})))
    except HTTPError as error:
        refusal = json.load(error)
        return refusal if refusal["error"] == "stale_version" else sys.exit(refusal["detail"])
    except (URLError, ValueError):
        sys.exit(f"No league answers at {SITE}. Start one with ./run, and give its address from http:// on.")


def decide(seen: dict) -> dict:
    legal, turn = {move["type"]: move for move in seen["legal_actions"]}, seen["turn"]
    ranks = [card[0] for card in turn["cards"] + turn["board"]]
    paired = any(ranks.count(rank) > 1 for rank in ranks[:2])
    if paired and "bet" in legal:
        return {"type": "bet", "amount": min(legal["bet"]["max"], max(legal["bet"]["min"], turn["pot"] // 2))}
    if "check" in legal:
        return {"type": "check"}
    return {"type": "call" if paired or turn["legal"]["to_call"] <= turn["pot"] / 3 else "fold"}


room = ROOM[0] if ROOM else call("", {"mode": "simulation", "config": CONFIG})["id"]
seat = call(f"/{room}/join", {"name": "Pairs"})["seat"]
if not ROOM:
    call(f"/{room}/house", {"mind": "machine"})
    call(f"/{room}/start", {})
while (seen := call(f"/{room}/observation?wait=30"))["status"] != "closed":
    if seen["legal_actions"]:
        call(f"/{room}/actions", {"action": decide(seen), "expected_version": seen["version"]})
print(f"Finished with {call(f'/{room}')['seats'][seat]['stack']} chips: {SITE}/rooms/{room}/")
print(f"Your grades: curl -H 'Authorization: Bearer TOKEN' {SITE}/api/v1/rooms/{room}/grades", file=sys.stderr)
