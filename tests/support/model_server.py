"""A chat endpoint on loopback whose behaviour each test scripts."""

import json
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

KEY = "sk-test-canary-key"
CALL = '{"action": "call", "amount": null, "reason": "The price is right."}'
USAGE = {"prompt_tokens": 100, "completion_tokens": 20}


@dataclass
class Plain:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Stream:
    """Each item is a delta, a whole event (a dict with `choices` or `error`), a raw line, or seconds to wait."""

    items: list
    finish: str | None = "stop"
    usage: dict | None = field(default_factory=USAGE.copy)


def refusal(message, status=400, **headers):
    return Plain({"error": {"message": message}}, status, {k.replace("_", "-"): v for k, v in headers.items()})


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 128  # Many tables call at once.

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.headers, self.paths = [], [], []
        self.answer = lambda request: CALL
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.env = {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY}
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def script(self, *answers):
        """Give these in turn, and the last for ever."""
        start = len(self.requests)
        self.answer = lambda request: answers[min(len(self.requests) - start, len(answers)) - 1]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        pass  # Clients hang up on purpose.


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(Plain({"object": "list", "data": [{"id": "the-real-name"}]}))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(self.headers)
        self.server.paths.append(self.path)
        answer = self.server.answer(request)
        self.send(Stream([{"content": answer}]) if isinstance(answer, str) else answer)

    def send(self, answer):
        plain = isinstance(answer, Plain)
        self.send_response(answer.status if plain else 200)
        self.send_header("Content-Type", "application/json" if plain else "text/event-stream")
        for name, value in answer.headers.items() if plain else ():
            self.send_header(name, value)
        self.end_headers()
        if plain:
            self.wfile.write((answer.body if isinstance(answer.body, str) else json.dumps(answer.body)).encode())
            return
        ending = [{"choices": [{"delta": {}, "finish_reason": answer.finish}]}, {"choices": [], "usage": answer.usage}]
        for item in [*answer.items, *ending, "data: [DONE]"]:
            if isinstance(item, float):
                time.sleep(item)
                continue
            if isinstance(item, dict):
                item = "data: " + json.dumps(
                    item if item.keys() & {"choices", "error"} else {"choices": [{"delta": item}]}
                )
            self.wfile.write(f"{item}\n\n".encode())

    def log_message(self, *_):
        pass
