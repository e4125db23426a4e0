"""Django's settings. docs/running.md lists the environment variables."""

from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.utils.csp import CSP

from compressweb.home import open_home, secret_key
from compressweb.ui.assets import fingerprint
from engine.errors import InputError

env = environ.Env()


def _url(variable: str, *schemes: str) -> str:
    url: str = env.str(variable, "")
    if url and not url.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise InputError(f"{variable} must start with {':// or '.join(schemes)}://")
    return url


PACKAGE = Path(__file__).parent
# In a wheel, templates/ and static/ are inside the package; in a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
HOME = open_home()

DEBUG = False
SECRET_KEY = secret_key(HOME)

PUBLIC_URL = _url("COMPRESSWEB_URL", "https", "http").rstrip("/")
HTTPS = PUBLIC_URL.startswith("https:")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if env.bool("COMPRESSWEB_ANY_HOST", False) and not HTTPS:  # set by `serve --host`
    ALLOWED_HOSTS = ["*"]  # safe, as no link is ever built from a request's Host
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# HSTS for subdomains, and preloading, would bind other people's sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# No inline script, and nothing from another host. Plotly needs inline style and blob images.
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "style-src": [CSP.SELF, CSP.UNSAFE_INLINE],
    "img-src": [CSP.SELF, "data:", "blob:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

FEATURES = sorted(f"compressweb.{path.parent.name}" for path in PACKAGE.glob("*/apps.py"))
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "ninja",
    "compressweb.ui",
    *FEATURES,
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "compressweb.ui.middleware.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "compressweb.accounts.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "compressweb.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "compressweb.ui.templatetags.components",
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "compressweb.ui.forms.Renderer"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "compressweb.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL, whatever SQLite was built with: under NORMAL a power cut can undo a commit.
            "init_command": "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
            # A transaction that reads and then writes would fail without waiting for `timeout`.
            # This also stands in for `select_for_update`, which SQLite ignores.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
}
if _DATABASE_URL := _url("DATABASE_URL", "postgres", "postgresql"):
    # At READ COMMITTED, an UPDATE that waited for a row tests its WHERE again. Jobs rely on that.
    DATABASES["default"] = env.db_url() | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
REDIS_URL = _url("REDIS_URL", "redis", "rediss")
if (_DATABASE_URL or REDIS_URL) and not (find_spec("psycopg") and find_spec("redis")):
    raise InputError('PostgreSQL and Redis need the team extra: pip install ".[team]"')
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
]
LOGIN_URL = "accounts:sign_in"
# Browsers share cookies between ports, so installations on one machine name theirs apart.
_INSTALLATION = sha256(SECRET_KEY.encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"session-{_INSTALLATION}"
CSRF_COOKIE_NAME = f"csrf-{_INSTALLATION}"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

UPLOAD_BYTES = env.int("COMPRESSWEB_UPLOAD_MB", 2048) * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 500
FILE_UPLOAD_TEMP_DIR = HOME / "tmp"

JOB_LEASE_SECONDS = env.float("COMPRESSWEB_LEASE_SECONDS", 30)

_plotly = find_spec("plotly")
assert _plotly
assert _plotly.origin
_PLOTLY_FILES = Path(_plotly.origin).parent / "package_data"
STATICFILES_DIRS = [ASSETS / "static", ("plotly", _PLOTLY_FILES)]
STATIC_URL = f"static/{fingerprint(ASSETS / 'static', _PLOTLY_FILES / 'plotly.min.js')}/"
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
