"""Representative sampling: speed beside apricot, growth, accuracy, and lazy against exact search.

Needs the `bench` extra.
"""

import string
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson

from benchmarks.harness import COMPRESSWEB, Measurement, measure, run_parts
from benchmarks.sampling_accuracy import accuracy
from compressweb.readers import read
from engine.presets import Preset
from engine.sampling import Sampler

NEWSGROUPS = "20ng-18828.jsonl.xz"
PICKS = 100
REUTERS_CATEGORIES = {"earn", "acq", "money-fx", "grain", "crude"}


def speed(data: Path) -> None:
    print(f"{PICKS} of {NEWSGROUPS}, whole process")
    peer = [sys.executable, "-m", "benchmarks.sampling_peer", str(data / NEWSGROUPS), str(PICKS)]
    theirs = measure(peer, runs=1)
    _show("TF-IDF and apricot", theirs)
    for preset in Preset:
        ours = _sample(data / NEWSGROUPS, "--preset", preset)
        _show(preset, ours, f"{theirs.seconds / ours.seconds:.1f} times as fast")


def reuters(data: Path) -> None:
    """The thesis's subset: the stories that are in exactly one of five categories."""
    stories = read(data / "reuters21578.jsonl.xz")
    texts = [s.content for s in stories if len(REUTERS_CATEGORIES.intersection(s.labels)) == 1]
    print(f"{PICKS} of {len(texts):,} Reuters stories, whole process")
    with _as_file(texts) as path:
        for preset in Preset:
            _show(preset, _sample(path, "--preset", preset))


def growth(data: Path) -> None:
    """The largest corpus is the posts in ten ciphers, so that its vocabulary is tenfold too."""
    print("Ten times the text, default preset")
    posts = _texts(data / NEWSGROUPS)
    corpora = {
        "a tenth of the posts": posts[::10],
        "the posts": posts,
        "in ten ciphers": [text for shift in range(10) for text in _enciphered(posts, shift)],
    }
    last = None
    for name, texts in corpora.items():
        with _as_file(texts) as path:
            now = _sample(path, "--memory", "1000000", runs=1)  # never a subset
        time, memory = (
            (now.seconds / last.seconds, now.megabytes / last.megabytes) if last else (1, 1)
        )
        _show(name, now, f"{time:.1f} times the time, {memory:.1f} times the memory")
        last = now


def laziness(data: Path) -> None:
    print(f"Cross-entropy after {PICKS} picks, in bits a symbol")
    posts = _texts(data / NEWSGROUPS)
    for preset, texts in ((Preset.DEFAULT, posts), (Preset.PUBLISHED, posts[::10])):
        samplers = [Sampler(texts, preset=preset, exact=exact) for exact in (False, True)]
        picked = [{pick.index for pick in sampler.picks(PICKS)} for sampler in samplers]
        lazy, exact = (sampler.cross_entropy for sampler in samplers)
        print(
            f"  {preset:10}{len(texts):7,} posts: lazy {lazy:.5f}, exact {exact:.5f}, "
            f"{lazy / exact - 1:+.3%}; {len(picked[0] & picked[1])} picks in common"
        )


def _texts(path: Path) -> list[str]:
    return [document.content for document in read(path)]


@contextmanager
def _as_file(texts: list[str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.jsonl")
        path.write_bytes(b"\n".join(orjson.dumps({"text": text}) for text in texts))
        yield path


def _enciphered(texts: list[str], shift: int) -> list[str]:
    letters = string.ascii_lowercase
    shifted = letters[shift:] + letters[:shift]
    table = str.maketrans(string.ascii_letters, shifted + shifted.upper())
    return [text.translate(table) for text in texts]


def _sample(path: Path, *options: str, runs: int = 3) -> Measurement:
    return measure([*COMPRESSWEB, "sample", path, "-n", str(PICKS), "--json", *options], runs=runs)


def _show(name: str, result: Measurement, remark: str = "") -> None:
    print(f"  {name:22}{result.seconds:6.2f} s{result.megabytes:7.0f} MB  {remark}", flush=True)


if __name__ == "__main__":
    run_parts(__doc__, speed, reuters, growth, accuracy, laziness)
