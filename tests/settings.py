"""The product's own settings, in a data folder that lasts for one run of the tests."""

import os
from tempfile import TemporaryDirectory

_home = TemporaryDirectory(prefix="compressweb-tests-")
os.environ["COMPRESSWEB_HOME"] = _home.name

from compressweb.settings import *  # noqa: E402, F403
from compressweb.settings import DATABASES, HOME  # noqa: E402

# A file, as in use: a job's heartbeat has a connection of its own.
DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous = OFF"
WHITENOISE_AUTOREFRESH = True  # spares each test client a scan of the static files
