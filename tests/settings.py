"""The product's own settings, in a data folder that lasts for one run of the tests."""

import os
from tempfile import TemporaryDirectory

_home = TemporaryDirectory(prefix="compressweb-tests-")
os.environ["COMPRESSWEB_HOME"] = _home.name
# Never a real installation's servers. `make test-postgres` starts one and sets TEST_DATABASE_URL.
for _variable in ("COMPRESSWEB_URL", "DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_variable, None)
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]

from compressweb.settings import *  # noqa: E402, F403
from compressweb.settings import DATABASES, HOME  # noqa: E402

if "DATABASE_URL" not in os.environ:
    # A file, as in use: a job's heartbeat has a connection of its own.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous = OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # for speed
WHITENOISE_AUTOREFRESH = True  # spares each test client a scan of the static files
