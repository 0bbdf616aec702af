import json
import secrets
import sqlite3
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import pytest

from league.backups import archive
from league.environment import secret_key
from tests.support.processes import League


def test_a_league_moves_to_postgresql_and_back_with_every_row(league, cluster, tmp_path_factory):
    with League(tmp_path_factory.mktemp("first")) as first, League(tmp_path_factory.mktemp("last")) as last:
        game = first.json("play", "--seat", "rose", "moose", "--hands", 3)["game"]
        first.json("house", "day", "--seed", "moving")
        (first.folder / "home/packs").mkdir()
        (first.folder / "home/packs/mine").write_text("private")
        first.env["LEAGUE_MEDIA"] = str(first.folder / "big disk")
        for name in ("night/video.mp4", "night/.tape-bench/video.mp4"):
            (first.folder / "big disk/videos" / name).parent.mkdir(parents=True)
            (first.folder / "big disk/videos" / name).write_text(name)
        before = first.json("backup", "--out", league.folder / "before.zip")
        assert (league.folder / "before.zip").stat().st_mode & 0o077 == 0

        assert league.json("restore", "before.zip")["rows"] == before["rows"] > 1000
        league.json("backup", "--out", "moved.zip")
        last.json("restore", league.folder / "moved.zip")

        def contents(home):
            with closing(sqlite3.connect(home.database)) as database:
                database.row_factory = lambda _, row: [
                    json.loads(value) if str(value)[:2] == '{"' or str(value)[:2] == "[{" else value for value in row
                ]
                tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
                kept = [name for [name] in tables if name not in ("django_migrations", "sqlite_sequence")]
                return {name: database.execute(f"SELECT * FROM {name} ORDER BY 1").fetchall() for name in kept}

        assert [path.read_text() for path in last.folder.glob("home/media/videos/**/*.mp4")] == ["night/video.mp4"]
        assert contents(last) == contents(first)
        for name in ("secret-key", "packs/mine"):
            assert (last.folder / "home" / name).read_text() == (first.folder / "home" / name).read_text()
    assert league.json("play", "--seat", "rose", "moose", "--hands", 1)["game"] != game  # New rows get new ids.
    assert league.run("house", "audit").returncode == 0


def test_a_backup_from_before_a_migration_is_brought_up_to_date(league):
    league.database.unlink()
    with zipfile.ZipFile(league.folder / "old.zip", "w") as old:
        manifest = {"format": 1, "made_at": "2027-01-01T00:00:00Z", "files": [], "rows": {"league_tokenday": 1}}
        old.writestr("manifest.json", json.dumps(manifest | {"migrations": [["league", "0001_initial"]]}))
        old.writestr("tables/league_tokenday/0", b"\x91\x92\xaa2027-01-01\x07")
    league.json("restore", "old.zip")
    with closing(sqlite3.connect(league.database)) as database:
        assert database.execute("SELECT day, tokens FROM league_tokenday").fetchall() == [("2027-01-01", 7)]
        assert database.execute("SELECT count(*) FROM house_entry").fetchone() == (0,)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        (None, "not a league's backup"),
        ({"format": 2}, "format 2"),
        ({"format": 1, "migrations": [["league", "0099_later"]]}, "later version"),
        ({"format": 1, "migrations": []}, "already in use"),
    ],
)
def test_a_restore_that_cannot_work_says_why(tmp_path, manifest, cause):
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as backup:
        if manifest:
            whole = {"made_at": "2027-01-01T00:00:00Z", "files": [], "rows": {}} | manifest
            backup.writestr("manifest.json", json.dumps(whole))
    with pytest.raises(ValueError, match=cause):
        archive.restore(tmp_path / "backup.zip")
    with pytest.raises(ValueError, match="replaces nothing"):
        archive.back_up(tmp_path / "backup.zip")


@pytest.mark.django_db
def test_a_file_that_is_pruned_meanwhile_is_left_out(tmp_path, settings, monkeypatch):
    monkeypatch.setattr(archive.tables, "snapshot", nullcontext)
    settings.KEPT_FOLDERS = [tmp_path / "videos"]
    (tmp_path / "videos").mkdir()
    (tmp_path / "videos/kept").touch()
    (tmp_path / "videos/gone").symlink_to("nowhere")
    assert [name for name in archive.back_up(tmp_path / "backup.zip").files if "/" in name] == ["videos/kept"]


def test_a_restore_into_postgresql_spares_another_leagues_key(tmp_path, settings):
    settings.CLUSTER, settings.LEAGUE_HOME = True, tmp_path
    (tmp_path / "league.sqlite3").touch()
    mine = secret_key(tmp_path)
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as backup:
        manifest = {"format": 1, "made_at": "2027-01-01T00:00:00Z", "migrations": [], "rows": {}}
        backup.writestr("manifest.json", json.dumps(manifest | {"files": ["secret-key"]}))
        backup.writestr("secret-key", "another")
    with pytest.raises(ValueError, match="holds another league"):
        archive.restore(tmp_path / "backup.zip")
    assert secret_key(tmp_path) == mine


def test_processes_that_start_together_agree_on_the_secret_key(tmp_path, monkeypatch):
    draw = secrets.token_urlsafe
    monkeypatch.setattr(secrets, "token_urlsafe", lambda size: time.sleep(0.05) or draw(size))
    with ThreadPoolExecutor(4) as starters:
        (key,) = set(starters.map(secret_key, [tmp_path] * 4))
    assert len(key) > 50 and (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
