"""Embedded by default: SQLite and one process. DATABASE_URL and REDIS_URL together make it a cluster."""

import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from platformdirs import user_data_path

from engine.errors import InputError
from league import environment as env

env.load_env_file()

LEAGUE_HOME = Path(env.text("LEAGUE_HOME") or user_data_path("agent-poker-league")).expanduser().resolve()
LEAGUE_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
LEAGUE_MEDIA = Path(env.text("LEAGUE_MEDIA") or LEAGUE_HOME / "media").expanduser().resolve()
KEPT_FOLDERS = [LEAGUE_HOME / "packs", LEAGUE_MEDIA / "videos"]  # A backup takes these, each under its last name.
LEAGUE_CAST = Path(env.text("LEAGUE_CAST") or Path(__file__).parent / "minds" / "cast.toml").expanduser()
LEAGUE_PACE = env.number("LEAGUE_PACE", 1, most=10)
LEAGUE_CLOCK_S = env.number("LEAGUE_CLOCK_SECONDS", 30, most=3600, least=1)
LEAGUE_BANK_S = env.number("LEAGUE_BANK_SECONDS", 180, most=3600)
LEAGUE_LEVEL_S = 60 * env.number("LEAGUE_LEVEL_MINUTES", 15, most=600)
LEAGUE_RAIL_DELAY_S = env.number("LEAGUE_RAIL_DELAY_SECONDS", 120, most=3600)
LEAGUE_DAILY_TOKENS = env.whole("LEAGUE_DAILY_TOKENS", 2_000_000)
LEAGUE_API_RATE = env.whole("LEAGUE_API_RATE", 60_000, least=10)
LEAGUE_SIGN_UP = env.choice("LEAGUE_SIGN_UP", "open", "closed") == "open"
LEAGUE_HOUSE = env.switch("LEAGUE_HOUSE", default=True)
LEAGUE_WARM = env.switch("LEAGUE_WARM", default=True)
LEAGUE_SCHOOL = env.choice("LEAGUE_SCHOOL", "models", "templates", "off")
LEAGUE_TAPE = env.choice("LEAGUE_TAPE", "auto", "all", "asked", "off")
LEAGUE_TAPE_GB = env.number("LEAGUE_TAPE_GB", 5)
LEAGUE_TAPE_NICE = env.whole("LEAGUE_TAPE_NICE", 19, most=19)
LEAGUE_STAGE_PASS = env.choice("LEAGUE_STAGE_PASS", "auto", "draft", "standard", "high", "off")
LEAGUE_GATE_SPOTS = env.whole("LEAGUE_GATE_SPOTS", 40, most=40)

CLUSTER = bool(env.text("DATABASE_URL"))
if bool(env.text("REDIS_URL")) != CLUSTER:
    raise InputError("Set both DATABASE_URL and REDIS_URL for a cluster, or neither for the embedded league.")

DATABASES: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any]
if CLUSTER:
    DATABASES = {"default": dj_database_url.parse(env.service_url("DATABASE_URL", "postgres"))}
    # The list-based Redis layer drops bursts, and its blocking read outlasts redis-py's socket timeout.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [env.text("REDIS_URL")]},
        }
    }
    CELERY_BROKER_URL = env.service_url("REDIS_URL", "redis")
    # The sweeper queues a lost task again. Celery's own way of doing so can end the worker when Redis restarts.
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"ack_emulation": False}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": LEAGUE_HOME / "league.sqlite3",
            # SQLite has no row locks, so every transaction takes the write lock as it begins.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=NORMAL",
            },
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "league.server.layer.LoopLayer", "CONFIG": {"group_expiry": 10**9}}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
    # With a prefetch limit, the memory transport stalls for seconds whenever the limit is reached.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0

CELERY_IMPORTS = ["league.games.tasks", "league.grading.tasks", "school.study.tasks", "school.tasks"]
CELERY_IMPORTS += ["school.chores.tasks", "broadcast.chat.tasks"]
CELERY_IMPORTS += ["broadcast.station.tasks", "broadcast.uploads.tasks"]
CELERY_IMPORTS += ["house.floor.tasks", "house.challengers.tasks", "house.labs.tasks"]
CELERY_IMPORTS += ["house.tournaments.tasks", "house.seasons.tasks", "house.integrity.tasks"]
CELERY_IMPORTS += ["broadcast.tape.tasks"]
CELERY_TASK_DEFAULT_QUEUE = "table"
SOLVING_TASKS = "league.solve_turn", "league.grade_backlog", "league.judge_layers", "school.*"
CELERY_TASK_ROUTES = {name: {"queue": "solve"} for name in SOLVING_TASKS}
CELERY_TASK_ROUTES |= {"house.*": {"queue": "house"}, "media.*": {"queue": "media"}}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "league.sweep", "schedule": 2.0, "options": {"expires": 10}}}

DEBUG = env.switch("LEAGUE_DEBUG", default=False)
SECRET_KEY = env.text("LEAGUE_SECRET_KEY") or env.secret_key(LEAGUE_HOME)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *env.hosts("LEAGUE_HOSTS")]
LEAGUE_URL = env.site_url("LEAGUE_URL")
if LEAGUE_URL:  # A proxy in front ends TLS, and is trusted to say who called and how.
    ALLOWED_HOSTS.append(str(urlsplit(LEAGUE_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [LEAGUE_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(LEAGUE_URL).netloc
    # Asked for from behind the proxy.
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$", "^static/", "overlay/", "^house/integrity/detect$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Whether every other host under that domain must use TLS too is not the league's to promise.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "broadcast",
    "house",
    "school",
    "league",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "league.server.policy.ContentSecurityPolicy",
    "league.server.possible_ids.PossibleIds",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
LOGIN_URL, LOGIN_REDIRECT_URL = "sign-in", "account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
ROOT_URLCONF = "league.urls"
SOCKET_ROUTES = ["broadcast.urls.sockets", "broadcast.overlay.urls.sockets"]
TOURNAMENT_EXPORTS = "house.tournaments.exports.export_named"
API_OPERATIONS = ["league.api.rooms.OPERATIONS", "league.api.games.OPERATIONS", "school.api.OPERATIONS"]
API_OPERATIONS += ["house.labs.api.OPERATIONS"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["league.api.guards.BearerToken"],
    "DEFAULT_THROTTLE_CLASSES": ["league.api.guards.RateLimit"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "league.api.guards.refuse",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Agent Poker League",
    "DESCRIPTION": "Rooms for remote agents, and the league's record. The Room operations are also MCP tools, at /mcp.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/static/broadcast/icon.svg",
}

# A wheel carries the templates and static files inside this package; a checkout has them beside it.
ASSETS = Path(__file__).parent if (Path(__file__).parent / "templates").exists() else Path(__file__).parent.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
# WhiteNoise hands Django a plain iterator, which under ASGI is read whole. Our files are small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{", "datefmt": "%H:%M:%S"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
