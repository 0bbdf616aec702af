"""Read a channel's chat as an anonymous viewer. Messages end here: none is returned, stored, logged or raised."""

import logging
import re
import secrets
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress

from django.utils.crypto import salted_hmac
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from broadcast.chat.polls import Vote
from league import environment as env

TWITCH = "wss://irc-ws.chat.twitch.tv:443"
BATCH_S, OPEN_S, MOST_WAIT_S = 0.4, 4, 4
MESSAGE = re.compile(r"(?:@(?P<tags>\S*) )?(?::(?P<nick>[^!\s]*)\S* )?(?P<command>\S+) ?(?P<rest>.*)", re.DOTALL)
# Chat clients add these to get a repeated message past Twitch.
PADDING = " \U000e0000\N{COMBINING GRAPHEME JOINER}"
# The library would log every frame at DEBUG.
UNHEARD = logging.Logger("chat", logging.CRITICAL + 1)


def listen(channel: str, poll_id: int, options: Sequence[str]) -> Generator[list[Vote] | None, None, None]:
    """The latest votes, a few times a second, or None while chat cannot be heard. It reconnects for ever."""
    tokens = {option.casefold(): at for at, option in enumerate(options)}
    tokens = {str(at + 1): at for at in range(len(options))} | tokens
    url, failures = env.text("TWITCH_CHAT_URL", TWITCH), 0
    while True:
        with (
            suppress(OSError, WebSocketException),
            connect(url, open_timeout=OPEN_S, close_timeout=1, proxy=None, logger=UNHEARD) as chat,
            closing(chat),  # Politely, when the poll ends and this generator is closed.
        ):
            chat.send("CAP REQ :twitch.tv/tags twitch.tv/commands")
            chat.send("PASS SCHMOOPIIE")  # Any password does for an anonymous nick.
            chat.send(f"NICK justinfan{10_000 + secrets.randbelow(80_000)}")
            chat.send(f"JOIN #{channel}")
            for votes in _batches(chat, poll_id, tokens):
                failures *= votes is None
                yield votes
        yield None
        time.sleep(min(MOST_WAIT_S, 0.1 * 2**failures))
        failures += 1


def _batches(chat: ClientConnection, poll_id: int, tokens: dict[str, int]) -> Iterator[list[Vote] | None]:
    joined = leaving = False
    while not leaving:
        votes, ends = [], time.monotonic() + BATCH_S
        try:
            while not leaving and (left_s := ends - time.monotonic()) > 0:
                for message in filter(None, map(MESSAGE.fullmatch, str(chat.recv(left_s)).split("\r\n"))):
                    joined |= message["command"] in ("JOIN", "366", "ROOMSTATE", "PRIVMSG")
                    leaving |= message["command"] == "RECONNECT"
                    if message["command"] == "PING":
                        chat.send(f"PONG {message['rest']}")
                    elif message["command"] == "PRIVMSG" and (vote := _vote(message, poll_id, tokens)):
                        votes.append(vote)
        except TimeoutError:
            pass
        except WebSocketException:
            leaving = True  # The votes heard before the drop still count.
        yield votes if joined else None


def _vote(message: re.Match[str], poll_id: int, tokens: dict[str, int]) -> Vote | None:
    """`2`, `!2`, `#2`, `!vote 2` or the option's own words, and nothing else in the message."""
    token = re.sub(r"^(?:!vote +|[!#])", "", message["rest"].partition(" :")[2].strip(PADDING).casefold())
    if token not in tokens:
        return None
    account = re.search(r"(?:^|;)user-id=(\d+)", message["tags"] or "")  # A viewer can change their nick, but not this.
    viewer = salted_hmac(f"poll {poll_id}", account[1] if account else message["nick"] or "", algorithm="sha256")
    return Vote(int.from_bytes(viewer.digest()[:7]), tokens[token])
