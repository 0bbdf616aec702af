"""Open a run under its manifest, or find the unfinished one that has the same."""

import hashlib
import json
from typing import Any

import msgspec
from django.utils.crypto import salted_hmac
from msgspec import Struct

from engine.errors import InputError
from engine.observation import OBSERVATION_VERSION
from league.minds.kinds import KINDS, Entrant, arguments
from league.minds.lineup import asked, entrant_for
from league.minds.model.style import Sampling, Style
from school.bench.limits import Limits
from school.bench.models import Run
from school.bench.pack import SHIPPED, WHOLE_PACK, Pack, open_pack, private_names

QUICK_REFERENCES = ("book", "machine", "always-call", "random")


class Terms(Struct, frozen=True):
    """How a mind sits a pack. A mind that reads no prompt takes only the first two."""

    spots: int | None = None
    samples: int = 1
    style: Style = Style(quiz=True)
    sampling: Sampling = Sampling(temperature=0)
    persona: str | None = None  # In place of the mind's own standing prompt.
    timeout_s: float = 300


def open_run(
    entrant: Entrant,
    pack: Pack | None = None,
    terms: Terms = Terms(),  # noqa: B008
    limits: Limits | None = None,
    *,
    fresh: bool = False,
    experiment: dict[str, Any] | None = None,
    unasked: bool = False,
) -> Run:
    """Without `limits`, a run that is resumed keeps those it had."""
    pack = pack or open_pack()
    entrant, size = asked(entrant, terms.style, terms.sampling, terms.persona), len(pack.file.spots)
    if (terms.spots or 0) > size:
        raise InputError(f"The pack {pack.name} has only {size} spots.")
    kind = KINDS[entrant.player.mind]
    spots, samples = terms.spots or size, terms.samples if kind.spends else 1
    manifest = {
        "version": 1,
        "pack": {"name": pack.name, "hash": pack.hash},
        "spots": spots,
        "samples": samples,
        **_mind(entrant),
        **({"timeout_s": terms.timeout_s} if kind.spends else {}),
        **({"experiment": experiment} if experiment else {}),
    }
    digest = hashed(manifest)
    # Only the latest is resumed, so a run that was started afresh has replaced the one before it.
    latest = Run.objects.filter(manifest_hash=digest).first()
    run = latest if latest and not (fresh or latest.finished_at) else None
    run = run or Run(
        **msgspec.structs.asdict(entrant.player) | {"label": _label(entrant, manifest)},
        recipe=entrant.recipe,
        pack=pack.name,
        pack_hash=pack.hash,
        spots=spots,
        samples=samples,
        track=manifest.get("prompt", {}).get("track", "raw" if kind.spends else ""),
        manifest=manifest,
        manifest_hash=digest,
        experiment=hashed(experiment) if experiment else "",
        unasked=unasked,
        whole=spots == size,
        hidden=pack.private or entrant.sealed,
    )
    run.limits, run.stopped = msgspec.to_builtins(limits) if limits else run.limits, ""
    run.save(update_fields=None if run._state.adding else ["limits", "stopped"])
    return run


def gate_pack(entrant: Entrant) -> Pack:
    """A mind that the house does not run could have learnt the shipped pack, so it sits the newest private one."""
    if not KINDS[entrant.player.mind].outside:
        return open_pack(SHIPPED)
    for pack in map(open_pack, private_names()):
        if len(pack.file.spots) >= WHOLE_PACK:
            return pack
    raise InputError(
        f"A remote seat sits a private pack of {WHOLE_PACK} spots, and there is none. `league bench build` makes one."
    )


def has_passed(entrant: Entrant) -> bool:
    """Whether this mind's latest whole run on its gate's pack met the mark."""
    sat = Run.objects.filter(pack_hash=gate_pack(entrant).hash, mind=entrant.player.mind, whole=True)
    same = (run for run in sat.exclude(finished_at=None) if run.recipe.items() >= entrant.recipe.items())
    return bool((run := next(same, None)) and run.summary.passed)


def missing_references(pack: Pack) -> list[Run]:
    """Runs to sit, for the reference rows that this pack lacks. The Engine's takes too long to be one of them."""
    sat = Run.objects.filter(pack_hash=pack.hash, whole=True, track="").exclude(finished_at=None)
    known = list(sat.values_list("mind", "recipe"))
    entrants = [entrant_for(name) for name in QUICK_REFERENCES]
    return [open_run(one, pack, unasked=True) for one in entrants if (one.player.mind, one.recipe) not in known]


def find_run(run_id: str) -> Run:
    runs = Run.objects.exclude(finished_at=None).order_by("-finished_at")
    if run := runs.filter(unasked=False).first() if run_id == "last" else runs.filter(id=run_id).first():
        return run
    recent = ", ".join(f"{run.id} ({run.name})" for run in runs[:5])
    raise InputError(f"There is no finished run {run_id!r}. " + (f"The latest are {recent}." if recent else ""))


def hashed(value: Any, secret: bool = False) -> str:
    """A secret's hash is keyed, so that nobody can test a guess against it."""
    digest = hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
    return salted_hmac("bench", digest, algorithm="sha256").hexdigest() if secret else digest


def _label(entrant: Entrant, manifest: dict[str, Any]) -> str:
    """With enough of the manifest to tell one row of the leaderboard from the next."""
    sampling, persona = manifest.get("sampling", {}), manifest.get("prompt", {}).get("persona")
    parts = [entrant.player.label]
    parts += [manifest["mind"]["recipe"][:6]] if entrant.player.mind == "agent" else []
    parts += [f"prompt {persona[:6]}"] if persona else []
    parts += [f"{name.replace('_', ' ')} {value}" for name, value in sampling.items() if value]
    return ", ".join(parts)[:200]


def _mind(entrant: Entrant) -> dict[str, Any]:
    """The manifest is public, so an address or a chart is in it only as a hash."""
    player, recipe = entrant.player, entrant.recipe
    mind = {"kind": player.mind, "label": player.label}
    if player.mind != "model":
        digest = hashed(recipe, secret=entrant.sealed or KINDS[player.mind].outside)
        return {"mind": mind | {"recipe": digest}, "observation": OBSERVATION_VERSION}
    from league.minds.model.mind import ModelMind  # Its client is slow to load, and only a model needs it.

    model = ModelMind(**arguments(recipe))
    persona = hashlib.sha256(model.persona.encode()).hexdigest() if model.persona else None
    return {
        "mind": mind | {"model": recipe["model"], "endpoint": recipe["address"], "protocol": model.endpoint.protocol},
        "prompt": {"version": model.prompt_version, "persona": persona, **msgspec.to_builtins(model.style)},
        "sampling": msgspec.to_builtins(model.endpoint.sampling),
    }
