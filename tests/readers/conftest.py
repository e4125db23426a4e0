import pytest

from compressweb.readers import Columns, ReadOptions, read


@pytest.fixture
def load(tmp_path):
    """Reads `content` as a file called `name`, giving its documents and its problems."""

    def run(name, content, *, encoding=None, date_order=None, **columns):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        problems = []
        options = ReadOptions(Columns(**columns), encoding, date_order)
        return list(read(path, options, on_problem=problems.append)), problems

    return run
