import pytest

from engine import modelfile
from engine.errors import InputError


def contents(path, kind="toy", version=2):
    def build(file):
        return file.settings["size"], bytes(file.section("a")), bytes(file.section("b"))

    return modelfile.load(path, kind, version, build)


@pytest.fixture
def path(tmp_path):
    modelfile.save(tmp_path / "model", "toy", 2, {"size": 3}, {"a": b"first", "b": b""})
    return tmp_path / "model"


def test_a_model_comes_back_and_is_private(path):
    assert contents(path) == contents(path, version=3) == (3, b"first", b"")
    assert path.stat().st_mode & 0o777 == 0o600


def test_every_altered_byte_and_every_truncation_is_refused(path):
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]:
            path.write_bytes(damaged)
            with pytest.raises(InputError, match=r"damaged|cut short|not a Compressweb model"):
                contents(path)


def test_another_kind_or_a_later_version_is_named(path):
    with pytest.raises(InputError, match="holds a toy, not a spam filter"):
        contents(path, kind="spam filter")
    with pytest.raises(InputError, match="newer Compressweb"):
        contents(path, version=1)


def test_missing_settings_are_reported_as_damage(path):
    modelfile.save(path, "toy", 2, {}, {})
    with pytest.raises(InputError, match="damaged"):
        contents(path)


def test_a_failed_write_leaves_the_old_model_and_nothing_else(path):
    def interrupted():
        with modelfile.replacing(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert contents(path) == (3, b"first", b"")
    assert list(path.parent.iterdir()) == [path]


def test_replacing_keeps_permissions_and_open_sections(path):
    path.chmod(0o640)
    section = modelfile.ModelFile(path).section("a")
    modelfile.save(path, "toy", 2, {"size": 4}, {"a": b"second", "b": b""})
    assert section == b"first"
    assert path.stat().st_mode & 0o777 == 0o640
