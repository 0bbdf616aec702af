"""A seat of your own. Run this, and then: ./run play --seat agent:http://127.0.0.1:9000/ machine"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any


def decide(seen: dict[str, Any]) -> dict[str, Any]:
    legal = seen["legal"]
    ranks = [card[0] for card in seen["cards"] + seen["board"]]
    paired = any(ranks.count(rank) > 1 for rank in ranks[:2])
    if paired and "raise" in legal["actions"]:
        return {"action": "raise", "amount": legal["min_raise_to"], "reason": "A pair is a pair."}
    if paired or 0 < legal["to_call"] <= seen["pot"] / 3:
        return {"action": "call", "reason": "The price is fair."}
    return {"action": "fold" if legal["to_call"] else "check", "reason": "Nothing yet."}


class Seat(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        seen = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(decide(seen)).encode())


if __name__ == "__main__":
    server = HTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 9000), Seat)
    print(f"In another terminal: ./run play --seat agent:http://127.0.0.1:{server.server_port}/ machine", flush=True)
    server.serve_forever()
