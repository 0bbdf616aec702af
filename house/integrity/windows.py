"""Build a live window, or a corpus to train on. They draw on different hands."""

import secrets
from random import Random
from typing import Any, NamedTuple

import msgspec

from engine.deck import fresh_seed
from engine.errors import InputError
from house.integrity import consent, imports, played, sparring
from house.integrity.contract import Item, dataset_hash
from house.integrity.gates import Gate, gates
from house.integrity.matching import Drawn, draw, unpaired
from house.integrity.models import Import, Window
from house.integrity.moves import Pool, Use, only, pooled
from house.ledger import book
from school.dataset.rows import LICENCE

CORPUS_VERSION, DRAWS, FIELD = 1, 5, 8


class Terms(NamedTuple):
    pairs: int
    most_each: int
    sparring_hands: int


TERMS: dict[Use, Terms] = {"live": Terms(100, 12, 500), "corpus": Terms(2000, 200, 3000)}


class Built(NamedTuple):
    window: Window | None  # None where the gates said no.
    gates: list[Gate]

    @property
    def refusal(self) -> str:
        failed = "; ".join(f"{gate.name.lower()}: {gate.found}" for gate in self.gates if not gate.passed)
        return f"The gates said no ({failed}). More people must consent and play, or more hands be imported."


def build(use: Use, seed: str | None = None) -> Built:
    """A live window passes every gate and shares no decision with an earlier one. A corpus that fails is a preview."""
    seed, terms, consents, spent = seed or fresh_seed(), TERMS[use], consent.standing(), _spent(use)
    pool, sources = _gathered(use, consents)
    if any(not actor.bot for actor in pool):
        # Named as the log names a mind, so that a chart is one actor wherever it played.
        pros = {f"mind:{sparring.name_of(key)}": mind for key, mind in sparring.charts(*sparring.PROS).items()}
        minds = pros | sparring.field(FIELD, seed)
        _add(pool, pooled(sparring.spar(minds, terms.sparring_hands, seed)))
    pool, rng = only(use, pool, spent), Random(seed)
    for _ in range(DRAWS):
        drawn = unpaired(draw(pool, terms.pairs, terms.most_each, rng), rng)
        found = gates(drawn, terms.most_each)
        if drawn and (use == "corpus" or all(gate.passed for gate in found)):
            return Built(_keep(use, drawn, found, consents, sources), found)
    return Built(None, found)


def corpus_file(corpus: Window) -> dict[str, Any]:
    """In the shape of Poker44's own download. It has labels, and no actors."""
    items = [
        {"itemId": item.item_id, "payload": item, "label": label, "labelName": "bot" if label else "human"}
        for item, label in zip(corpus.items(), corpus.labels, strict=True)
    ]
    about = {"version": CORPUS_VERSION, "release": corpus.name, "status": corpus.status, "gates": corpus.gates}
    credit = {"licence": LICENCE, "credits": corpus.credits}
    return {**about, **credit, "itemsHash": corpus.dataset_hash, "dataset": {"items": items}}


def latest_corpus() -> Window | None:
    return Window.objects.standing().filter(use="corpus").order_by("id").last()


def _spent(use: Use) -> set[str]:
    earlier = Window.objects.filter(use="live").values_list("spent", flat=True) if use == "live" else ()
    return {key for keys in earlier for key in keys}


def _gathered(use: Use, consents: dict[int, int]) -> tuple[Pool, dict[Import, set[str]]]:
    """Also the keys of each import's decisions. An imported bot, such as Pluribus, is for testing only."""
    pool, sources = pooled(played.usable(consents)), {}
    for kept in Import.objects.all():
        its = {
            actor._replace(name=f"imported:{actor.name}"): moves
            for actor, moves in imports.pool_of(kept).items()
            if use == "live" or not actor.bot
        }
        sources[kept] = {move.key for moves in its.values() for move in moves}
        _add(pool, its)
    return pool, sources


def _add(pool: Pool, more: Pool) -> None:
    for actor, moves in more.items():
        pool.setdefault(actor, []).extend(moves)


def _keep(
    use: Use, drawn: list[Drawn], found: list[Gate], consents: dict[int, int], sources: dict[Import, set[str]]
) -> Window:
    name = f"{'window' if use == 'live' else use}-{secrets.token_hex(4)}"
    items = [Item("4.1", f"{name}-{number:04}", name, one.decisions) for number, one in enumerate(drawn, 1)]
    keys, actors = {move.key for one in drawn for move in one.moves}, list(dict.fromkeys(one.actor for one in drawn))
    rests_on = {consents[actor.owner_id] for actor in actors if actor.owner_id}
    used = [kept for kept, its in sources.items() if its & keys]
    with book.locked():
        still_kept = Import.objects.filter(id__in=[kept.id for kept in used]).count() == len(used)
        if not still_kept or not rests_on <= set(consent.standing().values()) or keys & _spent(use):
            raise InputError("Its sources changed while it was being built. Build it again.")
        window = Window.objects.create(
            name=name,
            use=use,
            dataset_hash=dataset_hash(items),
            size=len(items),
            gates=msgspec.to_builtins(found),
            credits=sorted({kept.credit for kept in used}),
            items_json=msgspec.json.encode(items).decode(),
            labels=[int(one.actor.bot) for one in drawn],
            actors=[actors.index(one.actor) for one in drawn],
            spent=sorted(keys),
        )
        window.consents.set(rests_on)
        window.imports.set(used)
    return window
