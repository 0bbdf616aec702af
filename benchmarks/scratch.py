"""What benchmarks share: Django on a scratch league, and a model that answers at once."""

import os

import django

from tests.support.model_server import ModelServer

ANSWER = '{"action": "call", "reason": "Why not.", "holding": "pair", "read": "pair"}'


def set_up() -> None:
    """The tests' settings: a home that is thrown away, no keys, no cluster, and nothing that runs unasked."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    from league.terminal.command import prepare_database
    from league.terminal.compiling import compile_once

    compile_once()
    prepare_database()


def instant_model() -> ModelServer:
    """It stands behind every `model:NAME`, here and in the commands that are started from here."""
    server = ModelServer()
    server.script(ANSWER)
    os.environ.update(server.env)
    return server
