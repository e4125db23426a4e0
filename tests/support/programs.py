import os
from pathlib import Path

# Debian keeps PostgreSQL's server programs off the path.
_POSTGRES = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
SEARCH_PATH = os.pathsep.join([os.environ["PATH"], *_POSTGRES])
# The shell opens a page in a third of the whole browser's time.
CHROMIUM = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
