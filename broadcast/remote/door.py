"""Open the remote, and nothing else of the site, to the home network."""

import os
import socket
import sys
from ipaddress import IPv4Address
from threading import Thread

import psutil
import segno
from django.conf import settings
from django.urls import clear_url_caches, reverse

from broadcast.remote.pairing import CODE_S, pairings
from engine.errors import InputError
from league.terminal.command import asides

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")


def address(host: str, port: int) -> tuple[str, int]:
    """Where the door can open. It speaks plain HTTP, so that is never an address on the internet."""
    try:
        chosen = IPv4Address(host) if host else _at_home()
    except ValueError:
        raise InputError("--remote-host must be this computer's address at home, like 192.168.1.20.") from None
    if chosen.is_global or chosen.is_unspecified:
        raise InputError(f"{chosen} could be reached from outside. Give this computer's address on the home network.")
    try:
        socket.create_server((str(chosen), port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on {chosen}:{port}: {cause}. See --remote-host and --remote-port.") from None
    return str(chosen), port


def _at_home() -> IPv4Address:
    up = {name for name, link in psutil.net_if_stats().items() if link.isup and not name.startswith(VIRTUAL)}
    listed = [one for name, addresses in psutil.net_if_addrs().items() if name in up for one in addresses]
    found = [IPv4Address(one.address) for one in listed if one.family == socket.AF_INET]
    if private := [one for one in found if one.is_private and not (one.is_loopback or one.is_link_local)]:
        return max(private)  # Home routers give out 192.168; VPNs prefer the lower ranges.
    raise InputError("This computer has no address on a home network. Join one, or give it with --remote-host.")


def serve(host: str, port: int) -> None:
    address(host, port)  # Again, since a server that the press started may have taken the port.
    from daphne.server import Server  # Importing it installs a reactor.
    from django.core.asgi import get_asgi_application

    settings.ROOT_URLCONF, settings.ALLOWED_HOSTS, settings.DEBUG = "broadcast.remote.pairing", [host], False
    settings.SECURE_SSL_REDIRECT = settings.CSRF_COOKIE_SECURE = False  # Those are for the public address.
    settings.SECURE_PROXY_SSL_HEADER = None
    clear_url_caches()
    offering = Thread(target=_offer_codes, args=[f"http://{host}:{port}"], daemon=True)
    Server(
        get_asgi_application(), [f"tcp:port={port}:interface={host}"], ready_callable=offering.start, verbosity=0
    ).run()
    os._exit(0)  # The thread that waits for Enter holds standard input.


def _offer_codes(site: str) -> None:
    while True:
        link = site + reverse("pair", args=[pairings.offer()])
        asides.print("\nScan this with a phone on the same network:")
        segno.make(link).terminal(out=sys.stderr, compact=True, border=2)
        asides.print(link, soft_wrap=True)
        asides.print(f"It works once, for {CODE_S // 60} minutes. Enter shows another.")
        asides.print("Ctrl-C closes the remote and unpairs every phone. A show goes on.")
        if not sys.stdin.readline():
            return
