"""Measure the uplink by streaming to the target faster than any show would."""

import time

from broadcast.media.encoder import Encoder
from broadcast.show.children import ffmpeg
from broadcast.show.relay import TO_THE_RELAY, Relay
from broadcast.show.target import Target
from engine.errors import InputError

PROBE = Encoder(320, 180, video_kbps=9000)  # A black picture, padded out. It is enough for the largest encoder.
SETTLE_S, MEASURE_S, ANSWER_WITHIN_S = 2.0, 4.0, 30


def uplink_kbps(target: Target) -> float:
    relay = Relay(target.for_a_test())
    try:
        black = "-re", "-f", "lavfi", "-i", "color=black:320x180:r=30[out0];anullsrc[out1]"
        relay.plug("standby", ffmpeg(*black, *PROBE.arguments("ultrafast"), *TO_THE_RELAY))
        deadline = time.monotonic() + ANSWER_WITHIN_S
        while not ((uplink := relay.uplink) and uplink.connected_at):
            if relay.alarm or time.monotonic() > deadline:
                raise InputError(relay.alarm or f"{target} did not answer.")
            time.sleep(0.1)
        time.sleep(SETTLE_S)  # Until the buffers on the way are full, everything seems to go at once.
        began, before = uplink.sent
        time.sleep(MEASURE_S)
        ended, after = uplink.sent
        if relay.drops:
            raise InputError(f"{target} hung up on the test stream. State the uplink in LEAGUE_UPLINK_MBPS.")
        return 8 * (after - before) / 1000 / max(ended - began, MEASURE_S / 2)
    finally:
        relay.close()
