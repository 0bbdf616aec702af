"""Bench results, matches and credentials, read-only, as the site's pages have them."""

from msgspec import Struct

from league.api.operation import Asking, Caller, Operation
from league.api.paging import Page, page_of
from league.rooms.refusals import RefusedError
from school.bench.models import Run
from school.bench.summary import Summary
from school.credentials.standing import Credential, standings
from school.matches.models import Match, Outcome


class Runs(Struct):
    runs: list[Summary]
    more: bool


class Credentials(Struct):
    minds: list[Credential]


def list_bench_runs(caller: Caller, asked: Page) -> Runs:
    """Finished runs, newest first."""
    runs, more = page_of(Run.objects.exclude(finished_at=None), asked)
    return Runs([run.summary for run in runs], more)


def get_bench_run(caller: Caller, asked: Asking, run_id: str) -> Summary:
    """A finished run's scores and manifest."""
    if run := Run.objects.exclude(finished_at=None).filter(id=run_id).first():
        return run.summary
    raise RefusedError(404, "no_such_run", "There is no such finished run.")


def get_match(caller: Caller, asked: Asking, match_id: str) -> Outcome:
    """A finished match, raw and with luck removed."""
    if (match := Match.objects.filter(id=match_id).first()) and match.outcome:
        return match.outcome
    raise RefusedError(404, "no_such_match", "There is no such finished match.")


def list_credentials(caller: Caller, asked: Asking) -> Credentials:
    """What the record says of each mind, as of the last tally."""
    return Credentials([credential for _, credential in standings()])


OPERATIONS = [
    Operation("GET", "bench/runs", list_bench_runs),
    Operation("GET", "bench/runs/<slug:run_id>", get_bench_run),
    Operation("GET", "matches/<slug:match_id>", get_match),
    Operation("GET", "credentials", list_credentials),
]
