import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from itertools import pairwise

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from psutil import Process

from broadcast.media.encoder import AUDIO_KBPS, for_uplink
from broadcast.show import measure
from broadcast.show import relay as relaying
from broadcast.show.relay import Relay, file_command
from broadcast.show.target import TWITCH, Target, target
from engine.errors import InputError
from tests.support.media import packets
from tests.support.processes import until
from tests.support.rtmp import KEY, between, colours, keyframe_gaps_ms


@pytest.fixture
def relay(listener):
    with closing(Relay(Target(listener.server, KEY))) as running:
        yield running


def test_one_connection_carries_every_source_with_rising_timestamps(relay, listener, clips):
    relay.plug("standby", file_command(clips["red"], loop=True))
    listener.record(1)
    relay.plug("camera", file_command(clips["blue"], loop=True))
    until(lambda: relay.carries("camera"))
    relay.plug("standby", file_command(clips["green"], loop=True))  # It waits behind the camera.
    listener.record(1)
    relay.unplug("camera")
    until(lambda: relay.carries("standby"))
    listener.record(1)
    relay.close()

    until(lambda: not listener.child.running)
    assert colours(listener.recordings[0]) == ["red", "blue", "green"]
    for track in ("video", "audio"):
        times = [packet["dts"] for packet in packets(listener.recordings[0], track)]
        assert all(0 < later - earlier < 500 for earlier, later in pairwise(times))
    assert max(keyframe_gaps_ms(listener.recordings[0])) < 2200


def test_the_key_reaches_the_server_and_no_command_line(relay, listener, clips, monkeypatch):
    monkeypatch.setenv("LEAGUE_STREAM_KEY", KEY)
    feed = relay.plug("standby", file_command(clips["red"], loop=True))
    listener.record(0.1)
    for child in (feed.child, relay.uplink.child):
        process = Process(child.process.pid)
        assert KEY not in f"{process.cmdline()} {process.environ()}"
    assert "Unexpected stream" not in str(listener.child.last_words())  # As it says of any key but its own.


def test_a_drop_raises_the_alarm_and_a_planned_restart_does_not(relay, listener, clips, caplog, monkeypatch):
    relay.plug("standby", file_command(clips["red"], loop=True))
    listener.record(0.1)
    listener.kill()
    assert "dropped" in until(lambda: relay.alarm)
    assert relay.connected_at is None

    listener.start()
    listener.record(0.1)
    until(lambda: not relay.alarm)
    assert relay.drops == 1 and "dropped" in caplog.text

    monkeypatch.setattr(relaying, "LONGEST_CONNECTION_S", 0)
    until(lambda: not listener.child.running)
    monkeypatch.undo()
    listener.start()
    listener.record(0.1)
    assert relay.drops == 1
    for recording in listener.recordings[1:]:
        first = packets(recording, "video")[0]
        assert "K" in first["flags"] and first["dts"] < 100


@pytest.mark.parametrize("trusted", [True, False])
def test_the_key_goes_over_tls_only_to_a_server_that_proves_its_name(listener, clips, tmp_path, monkeypatch, trusted):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=127.0.0.1"), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(IPv4Address("127.0.0.1"))]), critical=False)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem, file = serialization.Encoding.PEM, tmp_path / "server.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + secret)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(file)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(file))

    with closing(Relay(Target(f"rtmps://127.0.0.1:{between(listener.port, tls=tls)}/app", KEY))) as relay:
        relay.plug("standby", file_command(clips["red"], loop=True))
        until(lambda: relay.alarm or listener.seconds())
        assert bool(listener.seconds()) == trusted, relay.alarm


def test_a_slow_line_is_measured(listener):
    line = between(listener.port, bytes_a_second=250_000)
    assert 1200 < measure.uplink_kbps(Target(f"rtmp://127.0.0.1:{line}/app", KEY)) < 2600


def test_the_encoder_leaves_room_on_any_uplink():
    sized = {uplink: for_uplink(uplink) for uplink in range(700, 30_000, 37)}
    assert all(one.video_kbps + AUDIO_KBPS <= 0.7 * uplink and one.video_kbps <= 6000 for uplink, one in sized.items())
    heights = [one.height for one in sized.values()]
    assert heights == sorted(heights) and set(heights) == {360, 540, 720, 1080}
    with pytest.raises(InputError, match="too slow"):
        for_uplink(500)


@pytest.mark.parametrize(
    ("url", "key", "server"),
    [
        ("", f" {KEY}\n", TWITCH),
        ("rtmp://host:1935/live/", KEY, "rtmp://host:1935/live"),
        (f"rtmps://host/live/{KEY}", "", "rtmps://host/live"),
        (f"rtmp://host/live/{KEY}", KEY, "rtmp://host/live"),
        (KEY, "", None),
        (f"rtmp://host/{KEY}", "", None),
        (f"rtmp://me:{KEY}@host/live", "key", None),
        (f"rtmp://host/live/{KEY}", "another", None),
        (f"rtmp://host/live?token={KEY}", "key", None),
        (f"https://host/live/{KEY}", "", None),
        ("", f"rtmp://host/live/{KEY}", None),
        ("", f"{KEY}\nrtmp_app=x", None),
    ],
)
def test_a_key_is_found_wherever_it_was_pasted_and_never_quoted(monkeypatch, url, key, server):
    monkeypatch.setenv("LEAGUE_STREAM_URL", url)
    monkeypatch.setenv("LEAGUE_STREAM_KEY", key)
    if server:
        assert target() == Target(server, KEY)
        assert KEY not in f"{target()} {target()!r} {target().for_a_test().redact(f'No stream {KEY}')}"
    else:
        with pytest.raises(InputError) as refusal:
            target()
        assert KEY not in str(refusal.value)
