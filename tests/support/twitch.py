"""Twitch's chat on loopback: IRC over a websocket."""

from threading import Thread

from websockets.sync.server import serve


def says(viewer, text, account=None):
    tags = f"@badges=;display-name={viewer};user-id={account};user-type= " if account else ""
    return f"{tags}:{viewer}!{viewer}@{viewer}.tmi.twitch.tv PRIVMSG #league :{text}"


class Twitch:
    def __init__(self):
        self.heard, self.joined = [], []
        self.server = serve(self.talk, "127.0.0.1", 0)
        self.env = {
            "TWITCH_CHANNEL": "League",
            "TWITCH_CHAT_URL": f"ws://127.0.0.1:{self.server.socket.getsockname()[1]}",
        }
        Thread(target=self.server.serve_forever, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.shutdown()

    def talk(self, client):
        for line in client:
            self.heard.append(line)
            if line.startswith("NICK"):
                nick = line.split()[1]
                client.send(f":tmi.twitch.tv 001 {nick} :Welcome, GLHF!\r\n:tmi.twitch.tv 376 {nick} :>\r\n")
            elif line.startswith("JOIN"):
                client.send(f":{nick}!{nick}@{nick}.tmi.twitch.tv {line}\r\n")
                self.joined.append(client)

    def send(self, *lines):
        """In one frame."""
        self.joined[-1].send("".join(f"{line}\r\n" for line in lines))
