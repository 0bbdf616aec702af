"""A backup is one zip: a manifest, the tables in batches, the secret key and the KEPT_FOLDERS."""

import os
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, transaction
from django.dispatch import Signal
from django.utils import timezone

from engine.errors import InputError
from league.backups import tables

FORMAT = 1
SECRET = "secret-key"  # Labs' keys are stored under it.
restored = Signal()  # Once the tables are up to date. The world outside may have moved on since the backup.


class Versioned(msgspec.Struct):
    format: int


class Manifest(Versioned):
    made_at: datetime
    migrations: list[tables.Migration]
    rows: dict[str, int]
    files: list[str]


def back_up(path: Path) -> Manifest:
    if path.exists():
        raise InputError(f"{path} is already there. A backup replaces nothing.")
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)  # It holds unrevealed seeds.
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            rows: Counter[str] = Counter()
            with tables.snapshot():
                migrations = tables.applied()
                for table, model in tables.models(apps).items():
                    for count, batch in tables.batches(model):
                        archive.writestr(f"tables/{table}/{rows[table]}", batch)
                        rows[table] += count
            manifest = Manifest(FORMAT, timezone.now(), migrations, dict(rows), [])
            for name in _kept_files():
                with suppress(FileNotFoundError):  # A running league has just pruned it.
                    archive.write(_folder_of(name) / name, name, ZIP_STORED)
                    manifest.files.append(name)
            archive.writestr("manifest.json", msgspec.json.encode(manifest))
        draft.replace(path)
    return manifest


def restore(path: Path) -> Manifest:
    """All of the rows go in, or none."""
    try:
        with ZipFile(path) as archive:
            manifest = _manifest(archive)
            if SECRET in manifest.files:
                _spare_the_embedded_league(archive.read(SECRET))
            models = tables.lay_out(manifest.migrations)
            with transaction.atomic():
                for table, rows in manifest.rows.items():
                    done = 0
                    while done < rows:
                        done += tables.insert(models[table], archive.read(f"tables/{table}/{done}"))
                tables.count_on(list(models.values()))
                for name in manifest.files:
                    Path(archive.extract(name, _folder_of(name))).chmod(0o600)
    except InputError:
        raise
    # RuntimeError is zipfile's for a password, or a kind of compression that it lacks.
    except (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error, msgspec.DecodeError) as error:
        cause = error.args[0] if isinstance(error, KeyError) else str(error) or "it ends too soon"
        raise InputError(f"{path} is damaged, or is not a league's backup: {cause}") from None
    except DatabaseError as error:
        raise InputError(f"The database refused the backup, and is empty: {str(error).splitlines()[0]}") from None
    return manifest


def _manifest(archive: ZipFile) -> Manifest:
    text = archive.read("manifest.json")
    if (written_as := msgspec.json.decode(text, type=Versioned).format) != FORMAT:
        raise InputError(f"The backup is in format {written_as}, and this league reads {FORMAT}. Upgrade first.")
    return msgspec.json.decode(text, type=Manifest)


def _spare_the_embedded_league(secret: bytes) -> None:
    """An empty PostgreSQL does not show that the folder is unused."""
    home = settings.LEAGUE_HOME
    beside_one = settings.CLUSTER and all((home / name).exists() for name in ("league.sqlite3", SECRET))
    if beside_one and (home / SECRET).read_bytes() != secret:
        raise InputError(f"{home} holds another league, whose secret key would be lost. Choose a new LEAGUE_HOME.")


def _kept_files() -> Iterator[str]:
    """Not what is in a hidden folder, which is still being made."""
    yield SECRET
    for kept in settings.KEPT_FOLDERS:
        for folder, below, names in os.walk(kept):
            below[:] = [name for name in below if not name.startswith(".")]
            yield from (Path(folder, name).relative_to(kept.parent).as_posix() for name in names)


def _folder_of(name: str) -> Path:
    """Where that name starts from in this league, whose folders need not be laid out as the first one's were."""
    parents = {kept.name: kept.parent for kept in settings.KEPT_FOLDERS} | {SECRET: settings.LEAGUE_HOME}
    return Path(parents[name.partition("/")[0]])
