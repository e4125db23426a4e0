import os
from pathlib import Path

# Debian keeps PostgreSQL's server programs off the path.
_POSTGRES = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
SEARCH_PATH = os.pathsep.join([os.environ["PATH"], *_POSTGRES])
