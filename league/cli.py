"""`league` and manage.py: Django's commands, with the league's own listed first."""

import atexit
import gc
import os
import sys
from importlib import import_module

SECTIONS = {
    "Play": {
        "up": "Serve the site, with a sit-n-go playing live",
        "start": "Start a new sit-n-go on the running site",
        "play": "Play a game between minds in this terminal",
        "clock": "Pause, hold or break the table clock",
        "doctor": "Find out why a model endpoint does not answer well",
        "replies": "Show how a file of model replies would be read",
    },
    "The record": {
        "export": "Write a game as JSONL, PHH, PokerStars text or Open Hand History",
        "verify": "Check an exported log: its chain, every deck and every ruling",
        "replay": "Play the hands of a PHH file through the rules",
        "dataset": "Write the public dataset as JSONL, CSV or Parquet",
        "credentials": "Tally what the record says of each mind",
    },
    "Solve and measure": {
        "solve": "Solve a heads-up flop, turn or river",
        "book": "Solve a preflop table, or rebuild the ones that ship",
        "grade": "Grade every decision of a game, or of a PHH file",
        "bench": "Score a mind on a pack of solved spots",
        "match": "Play two minds on duplicate deals, with the luck taken out",
        "school": "Gate a mind, review a game, sit the Exam or write the lesson",
    },
    "The House": {
        "house": "Play a day of the casino floor, or audit its ledger",
        "tournament": "Play a tournament of any size, from charts or with the pros' models",
        "season": "Run a season of the Tournament of Champions, or carry one on",
        "pit": "Grade how a mind handles risk, or price a blackjack hand",
        "challenger": "Check, enter or publish challengers' charts",
        "integrity": "Build windows, score bot detectors, or take a longer look at a player",
    },
    "Broadcast": {
        "show": "Go live with one press, stop, or open the remote to a phone",
        "studio": "Cut to a scene, replay a hand, mute a seat or open a poll",
        "station": "Turn the station on or off, edit its grid, or print its guide",
        "voices": "Fetch Piper's voices, or hear the cast's",
        "tape": "Cut a game into an episode, a short or a clip",
    },
    "Run the site": {
        "token": "Make or revoke an owner's token for the API",
        "staff": "Print a one-time link into the admin",
        "worker": "Run a Celery worker for a cluster",
        "backup": "Write the whole league to one file, while it runs",
        "restore": "Fill a new league from a backup, on SQLite or PostgreSQL",
    },
}
COMMANDS = {name: summary for section in SECTIONS.values() for name, summary in section.items()}


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"], ["help"]):
        print("usage: league COMMAND [--help]")
        for heading, section in SECTIONS.items():
            print(f"\n{heading}", *(f"  {name:13}{summary}" for name, summary in section.items()), sep="\n")
        print("\nDjango's own commands work too: league help --commands")
        return
    if any("\udc80" <= character <= "\udcff" for character in "".join(sys.argv[1:])):
        sys.exit("An argument is not UTF-8 text.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    # Nothing here multiplies large matrices, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects that never die. Left alone, the collector walks them often, and again at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

    # Imported late, so that the help above is instant.
    from django.core.management import execute_from_command_line

    from engine.errors import InputError

    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(["league", *sys.argv[1:]])
    except InputError as error:
        from league.minds.mind import printable

        sys.exit(printable(str(error)))  # It may quote a file.
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit(130)
