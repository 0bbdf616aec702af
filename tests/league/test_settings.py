import re

import pytest

from engine.errors import InputError
from league import environment as env
from league.env_file import SETTINGS, read_env_file
from tests.support.needs import ROOT


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / ".env").write_bytes(text.encode())
        return read_env_file(tmp_path / ".env")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffOPENAI_PLAYER2=m\r\n",
        "export OPENAI_PLAYER2='m'  # The Professor",
        '  OPENAI_PLAYER2\xa0= "m" ',
        "OPENAI_API_KEY=  # None yet\nOPENAI_PLAYER2=old\rOPENAI_PLAYER2=m",
    ],
)
def test_a_file_is_read_as_people_type_it(read, text):
    assert read(text) == {"OPENAI_PLAYER2": "m"}


def test_other_programs_settings_and_a_persons_own_names_are_let_be(read):
    text = "POSTGRES_PASSWORD=a\nOPENAI_ORG_ID=b\nOPENAI_API_BASE=c\nOPENAI_BASE_URL=d\nLEAGUE_BEST=m\n"
    assert read(text + "OPENAI_PLAYER2=${LEAGUE_BEST}")["OPENAI_PLAYER2"] == "m"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("OPENAI_API_KEY: hush", "NAME=value"),
        ("set OPENAI_API_KEY=hush", "NAME=value"),
        ('$env:OPENAI_API_KEY="hush"', "NAME=value"),
        ('OPENAI_API_KEY="hush', "quote closed"),
        ("sk-hush", "NAME=value"),
        ("OPENAI_API_KEY=“hush”", "curly quotes"),
        ("OPENAI_PLAYER2=mLEAGUE_STREAM_KEY=hush", "runs on into LEAGUE_STREAM_KEY"),
        ("LEAGUE_DAILY_TOKEN=1000", "Did you mean LEAGUE_DAILY_TOKENS"),
        ("OPENAI_PLAYER_2=m", "Did you mean OPENAI_PLAYER2"),
        ("openai_api_key=hush", "Did you mean OPENAI_API_KEY"),
        ("OPENAI_API_BASE=http://127.0.0.1:1/v1", "Did you mean OPENAI_BASE_URL"),
    ],
)
def test_a_line_that_would_be_lost_is_refused_without_its_value(read, line, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}") as refused:
        read(f"# Mine\n\n{line}\n")
    assert "hush" not in str(refused.value)


def test_every_setting_that_is_read_or_documented_is_known():
    packages = "league", "school", "house", "broadcast"
    source = "".join(path.read_text() for package in packages for path in (ROOT / package).rglob("*.py"))
    named = set(re.findall(r'\benv\.\w+\("([A-Z_]+)"', source))
    manual = "".join(path.read_text() for path in [*ROOT.glob("docs/*.md"), ROOT / "README.md", ROOT / ".env.example"])
    unknown = {*named, *re.findall(r"\bLEAGUE_[A-Z_]+[A-Z]\b", manual)} - SETTINGS
    assert len(named) > 30
    assert not unknown, "List each in league/env_file.py, or `.env` will refuse it."


def test_a_folder_called_env_is_no_settings_file(tmp_path, monkeypatch):
    (tmp_path / ".env").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LEAGUE_ENV_FILE")
    env.load_env_file()
    monkeypatch.setenv("LEAGUE_ENV_FILE", ".env")
    with pytest.raises(IsADirectoryError):
        env.load_env_file()


@pytest.mark.parametrize(
    ("reader", "meanings", "refused"),
    [
        (lambda: env.switch("X", default=True), {"": True, "Off": False, "false": False, "1": True}, ["of", "2"]),
        (lambda: env.whole("X", 7), {" ": 7, "2e6": 2_000_000, "1_000": 1000}, ["500.000", "1,000", "1.5", "2M", "-1"]),
        (lambda: env.number("X", 7, least=1), {"1.5": 1.5}, ["1,5", "30s", "0", "nan", "inf"]),
        (lambda: env.hosts("X"), {"A.example, [::1]": ["a.example", "[::1]"]}, ["https://a.example", "a.example:80"]),
        (lambda: env.service_url("X", "redis"), {"rediss://h": "rediss://h"}, ["h:6379", "redis://:p/w@h", "redis:h"]),
    ],
)
def test_a_value_means_what_it_says_or_is_refused(monkeypatch, reader, meanings, refused):
    for text, meaning in meanings.items():
        monkeypatch.setenv("X", text)
        assert reader() == meaning
    for text in refused:
        monkeypatch.setenv("X", text)
        with pytest.raises(InputError, match=r"^X "):
            reader()
