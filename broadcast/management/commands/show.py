from argparse import ArgumentParser
from typing import Any

from django.urls import reverse

from broadcast.remote import door
from broadcast.show import launched, orders, preflight, terminal
from broadcast.show.models import KINDS, Show
from engine.errors import InputError
from league.terminal.command import LeagueCommand, asides, console, within

JOBS = {
    "start": "go live, starting a server if none is running",
    "stop": "go off air, and publish the night's pages",
    "status": "say what is on air",
    "check": "run the preflight alone",
    "dark": "stop the show, and keep every show off",
    "light": "let shows start again",
    "remote": "open the remote to the home network, and pair a phone",
}


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job", choices=JOBS, help="; ".join(f"{job}: {does}" for job, does in JOBS.items()))
        parser.add_argument("kind", nargs="?", choices=KINDS, default="sit-n-go")
        parser.add_argument("--minutes", type=within(0.1, 2800, float), help="end after the hand then in play")
        parser.add_argument("--camera", choices=["obs", "headless"], default="", help="default: OBS if it can be had")
        uplink = parser.add_mutually_exclusive_group()
        uplink.add_argument("--uplink", type=within(0.1, 100_000, float), metavar="MBPS", help="your upload speed")
        uplink.add_argument("--measure", action="store_true", help="measure it with a few seconds of black picture")
        parser.add_argument("--port", type=within(1, 65535), default=8000, help="of a server that `start` starts")
        parser.add_argument("--site", action="store_true", help="`stop` also ends the server that `start` started")
        parser.add_argument("--remote", action="store_true", help="after `start`, do as `remote` does")
        parser.add_argument("--remote-host", default="", metavar="ADDRESS", help="this computer's, at home")
        parser.add_argument("--remote-port", type=within(1, 65535), default=8001, metavar="PORT")

    def handle(self, *args: Any, **options: Any) -> None:
        pairing = options["remote"] or options["job"] == "remote"
        address = door.address(options["remote_host"], options["remote_port"]) if pairing else None
        super().handle(*args, **options)
        if address:
            self.stdout.flush()
            door.serve(*address)

    def run(self, job: str, kind: str, camera: str, **options: Any) -> dict[str, Any]:
        self.job, ended = job, None
        if job == "check":
            return check(kind, camera)
        terminal.forget_a_dead_server()
        if job == "start":
            terms = {"uplink_kbps": 1000 * (options["uplink"] or 0), "measure": options["measure"]}
            terminal.go_on_air(kind, options["port"], options["minutes"], camera=camera, **terms)
        if job in ("dark", "light"):
            ended = orders.current_show() if job == "dark" else None
            orders.set_dark(job == "dark")
        if ended := ended or (orders.current_show() if job == "stop" else None):
            terminal.take_off_air(ended)
            ended.refresh_from_db()
        if job == "stop" and options["site"]:
            launched.end(terminal.SERVER)
        return report(ended)

    def show(self, result: dict[str, Any]) -> None:
        if self.job == "check":
            console.print("Ready for a show.")
            return
        show, site = result["show"], result["site"]
        if result["on_air"]:
            carrying = {"show": show and show["title"], "clip": "a rerun"}.get(result["source"]) or "the slate"
            console.print(f"{'LIVE' if result['live'] else 'On air'} to {result['target']}: {carrying}.", style="bold")
        else:
            console.print("Off air.", style="bold")
        if show and (show["state"] != "on air" or result["source"] != "show"):
            console.print(f"{show['title']} is {show['state']}.")
        notes = {
            result["alarm"]: result["alarm"],
            f"The stream has dropped {result['drops']} time{'s' * (result['drops'] != 1)}.": result["drops"],
            "The dark switch is keeping shows off.": result["dark"],
        }
        for note in (note for note, applies in notes.items() if applies):
            console.print(note, style="red", soft_wrap=True)
        links = {"Watch": site and show and f"{site}/", "Overlay": site and show and f"{site}/overlay/programme/"}
        links["Remote"] = site and f"{site}{reverse('remote')}  (`league staff` signs you in)"
        for name, link in (links | result["pages"]).items():
            if link:
                console.print(f"  {name:11}{link}", soft_wrap=True)
        if result["own_server"]:
            console.print("The site is running in the background. `league show stop --site` ends it.")


def check(kind: str, camera: str) -> dict[str, Any]:
    steps = []
    for name, one in preflight.checks(kind, camera).items():
        with asides.status(name):
            steps.append(preflight.attempt(name, one))
        terminal.tell(steps[-1])
    if failed := [step.name for step in steps if step.state == "failed"]:
        raise InputError(f"Not ready for a show: {', '.join(failed)}.")
    return {"steps": steps}


def report(ended: Show | None) -> dict[str, Any]:
    now, pages = orders.status(), {}
    if ended and ended.started_at:
        subjects = {"The night": ended, "Its record": ended.game or ended.tournament}
        pages = {name: now.site + subject.get_absolute_url() for name, subject in subjects.items() if subject}
    told = ("on_air", "live", "source", "target", "site", "connected_at", "alarm", "drops", "dark")
    show = now.show and {
        "title": str(now.show),
        "kind": now.show.kind,
        "state": now.show.state if now.staffed else "interrupted",
        "game": now.show.game_id,
        "tournament": now.show.tournament_id,
        "steps": now.show.steps,
    }
    own_server = launched.running(terminal.SERVER) is not None
    return {name: getattr(now, name) for name in told} | {"show": show, "pages": pages, "own_server": own_server}
