"""What ffprobe finds in a video or a recording."""

import json
import subprocess

from tests.support.needs import program


def probe(path, entries):
    command = [program("ffprobe"), "-v", "quiet", "-of", "json", "-show_entries", entries, path]
    return json.loads(subprocess.check_output(command))


def streams(path):
    return {stream["codec_name"]: stream for stream in probe(path, "stream")["streams"]}


def packets(path, track):
    found = probe(path, "packet=codec_type,dts,pts_time,flags")["packets"]
    return [one for one in found if one["codec_type"] == track]


def keyframes(path):
    return [round(float(one["pts_time"]), 3) for one in packets(path, "video") if "K" in one["flags"]]
