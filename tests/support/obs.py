"""A server that speaks obs-websocket v5. Told to stream, it sends a clip where its profile says."""

import json
from base64 import b64encode
from hashlib import sha256
from threading import Thread

from websockets.sync.server import serve

from broadcast.show.children import Child, ffmpeg

PASSWORD, SALT, CHALLENGE = "open sesame", "salt", "challenge"


class RefusedError(Exception):
    pass


class FakeObs:
    def __init__(self, clip):
        self.clip, self.stream, self.recording, self.not_ready = clip, None, False, 2
        self.version = "31.0.0"
        self.kinds, self.cuts, self.muted = ["browser_source"], [], set()
        self.profiles, self.profile = {"Mine": {"service": {"key": "theirs"}}}, "Mine"
        self.collections, self.collection = {"Mine": {"Gameplay": {}}}, "Mine"
        self.server = serve(self.talk, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self.server.socket.getsockname()[1]}"
        self.env = {"LEAGUE_OBS_URL": self.url, "LEAGUE_OBS_PASSWORD": PASSWORD}

    def __enter__(self):
        Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        if self.stream:
            self.stream.end()

    @property
    def streaming(self):
        return bool(self.stream and self.stream.running)

    def talk(self, socket):
        def send(op, **data):
            socket.send(json.dumps({"op": op, "d": data}))

        self.socket = socket
        send(0, rpcVersion=1, authentication={"salt": SALT, "challenge": CHALLENGE})
        secret = b64encode(sha256((PASSWORD + SALT).encode()).digest())
        identity = json.loads(socket.recv())
        if identity["d"].get("authentication") != b64encode(sha256(secret + CHALLENGE.encode()).digest()).decode():
            return socket.close(4009)
        send(2, negotiatedRpcVersion=1)
        for message in socket:
            request = json.loads(message)["d"]
            send(5, eventType="Anything", eventIntent=1)
            try:
                status, data = {"result": True, "code": 100}, self.do(request["requestType"], request["requestData"])
            except RefusedError as refusal:
                status, data = {"result": False, "code": refusal.args[0]}, None
            send(7, requestId=request["requestId"], requestStatus=status, responseData=data)
        return None

    def do(self, request, data):
        if self.not_ready:
            self.not_ready -= 1
            raise RefusedError(207)
        profile, scenes = self.profiles[self.profile], self.collections[self.collection]
        inputs = {name: settings for scene in scenes.values() for name, settings in scene.items()}
        answers = {
            "GetVersion": {"obsVersion": self.version},
            "GetInputKindList": {"inputKinds": self.kinds},
            "GetProfileList": {"currentProfileName": self.profile, "profiles": list(self.profiles)},
            "GetSceneCollectionList": {
                "currentSceneCollectionName": self.collection,
                "sceneCollections": list(self.collections),
            },
            "GetStreamStatus": {"outputActive": self.streaming, "outputReconnecting": False},
            "GetRecordStatus": {"outputActive": self.recording},
            "GetSceneList": {"scenes": [{"sceneName": name} for name in scenes]},
            "GetInputList": {"inputs": [{"inputName": name} for name in inputs]},
            "GetSpecialInputs": {"desktop1": None, "mic1": "Mic"},
        }
        match request:
            case "CreateProfile" if data["profileName"] not in self.profiles:
                self.profile, self.profiles[data["profileName"]] = data["profileName"], {}
            case "SetCurrentProfile" if not self.streaming:
                self.profile = data["profileName"]
            case "CreateSceneCollection" if data["sceneCollectionName"] not in self.collections:
                self.collection, self.collections[data["sceneCollectionName"]] = data["sceneCollectionName"], {}
            case "SetCurrentSceneCollection":
                self.collection = data["sceneCollectionName"]
            case "SetVideoSettings" if not self.streaming:
                profile |= data
            case "SetProfileParameter":
                profile[data["parameterName"]] = data["parameterValue"]
            case "SetStreamServiceSettings":
                profile["service"] = data["streamServiceSettings"]
            case "SetInputMute":
                self.muted.add(data["inputName"])
            case "CreateScene" if data["sceneName"] not in scenes:
                scenes[data["sceneName"]] = {}
            case "CreateInput" if data["inputName"] not in inputs and data["inputKind"] in self.kinds:
                scenes[data["sceneName"]][data["inputName"]] = data["inputSettings"]
            case "SetInputSettings":
                inputs[data["inputName"]] |= data["inputSettings"]
            case "SetCurrentProgramScene" if data["sceneName"] in scenes:
                self.cuts.append(data["sceneName"])
            case "StartStream" if not self.streaming:
                address = "{server}/{key}".format(**profile["service"])
                looped = "-re", "-stream_loop", "-1", "-i", str(self.clip)
                self.stream = Child(ffmpeg(*looped, "-c", "copy", "-f", "flv", address))
            case "StopStream" if self.streaming:
                self.stream.end()
            case _ if request not in answers:
                raise RefusedError(600)
        return answers.get(request)
