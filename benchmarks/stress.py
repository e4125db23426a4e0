"""Accuracy and speed of stress marking on Slovenian, beside Phonetisaurus, and on Russian."""

import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import phonetisaurus

from benchmarks.browsing_site import client
from benchmarks.harness import COMPRESSWEB, Measurement, argument_parser, measure
from compressweb.cli.startup import start_django
from compressweb.readers.lexicon import read_lexicon
from engine.stress.evaluation import FOLDS, evaluate_stress, fold_of
from engine.stress.method import StressMethod
from engine.stress.model import StressModel
from engine.stress.spelling import Entry, compose, distinct_entries

PEER_ENVIRONMENT = os.environ | phonetisaurus.guess_environment()
PREFIXES = ["po", "pre", "za", "iz"]  # to make a longer list of words


def main() -> None:
    parser = argument_parser(__doc__)
    parts = {"speed": speed, "page": page, "slovenian": slovenian, "russian": russian}
    parser.add_argument("--only", choices=list(parts))
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        language = "ru" if name == "russian" else "sl"
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](arguments.data / f"{language}_wiktionary.tsv.xz", Path(scratch))


def speed(lexicon: Path, scratch: Path) -> None:
    """Whole processes, on the words of one fold in random order."""
    entries = distinct_entries(read_lexicon(lexicon))
    rest = [entry for entry in entries if fold_of(entry)]
    seen = {entry.form for entry in rest}
    forms = sorted({entry.form for entry in entries} - seen)
    # Packed like the model that ships, which is the slower kind to open.
    StressModel.train(rest, keep_words=False).save(scratch / "model", packed=True)
    ours = [*COMPRESSWEB, "stress", "mark", "--model", str(scratch / "model")]
    peer = train_peer(rest, scratch)
    print(f"Both are trained on {len(rest):,} words")
    prefixed = sorted({prefix + form for prefix in PREFIXES for form in forms} - seen)
    for words, runs in ((forms, 3), (prefixed, 1)):
        random.Random(0).shuffle(words)
        print(f"{len(words):,} distinct unseen words")
        own_wall, own_cpu = timed("stress mark", ours, words, scratch, runs)
        wall, cpu = timed("Phonetisaurus", peer, words, scratch, runs)
        print(f"  {wall / own_wall:.1f}× as fast, and {cpu / own_cpu:.1f}× by CPU time")


def timed(
    name: str, command: list[str], words: list[str], scratch: Path, runs: int
) -> tuple[float, float]:
    """The wall and CPU seconds of a run."""
    before = os.times()
    result = feed(command, words, scratch, runs)
    after = os.times()
    assert result.output.count(b"\n") == len(words)
    wall = result.seconds
    cpu = after.children_user + after.children_system
    cpu = (cpu - before.children_user - before.children_system) / runs
    print(f"  {name:14} {wall:.2f} s ({cpu:.2f} of CPU), {len(words) / wall:,.0f} words/s")
    return wall, cpu


def page(lexicon: Path, scratch: Path) -> None:
    """The request that the page sends at each keystroke, through all of Django's middleware."""
    os.environ["COMPRESSWEB_HOME"] = str(scratch / "home")
    start_django()
    forms, draw, browser = (
        [entry.form for entry in read_lexicon(lexicon)],
        random.Random(0),
        client(),
    )
    browser.get("/stress/")
    times = []
    for _ in range(30):
        text = " ".join(draw.choices(forms, k=150))
        started, used = time.perf_counter(), time.process_time()
        response = browser.post("/stress/", {"text": text}, headers={"HX-Request": "true"})
        times.append((time.perf_counter() - started, time.process_time() - used))
        assert 'class="guessed' in response.text
    wall, cpu = (1000 * statistics.median(each) for each in zip(*times, strict=True))
    print(f"The page answers 150 words in {wall:.0f} ms ({cpu:.0f} of CPU)")


def slovenian(lexicon: Path, scratch: Path) -> None:
    entries = distinct_entries(read_lexicon(lexicon))
    print(f"Slovenian, {len(entries):,} words")
    compare_presets(entries)
    accuracies = []
    for fold in range(FOLDS):
        rest = [entry for entry in entries if fold_of(entry) != fold]
        held = [entry for entry in entries if fold_of(entry) == fold]
        forms = list(dict.fromkeys(entry.form for entry in held))
        peer = train_peer(rest, scratch)
        guesses = feed([*peer, "--nbest=5"], forms, scratch, runs=1).output
        accuracies.append(peer_accuracy(guesses, held))
    show_accuracy("Phonetisaurus", accuracies)


def feed(command: list[str], words: list[str], scratch: Path, runs: int) -> Measurement:
    (file := scratch / "words.txt").write_text("\n".join(words) + "\n", "utf-8")
    shell = 'unset PYTHONDONTWRITEBYTECODE; "$@" <"$0" 2>/dev/null'  # as when installed
    return measure(["sh", "-c", shell, file, *command], runs=runs)


def russian(lexicon: Path, scratch: Path) -> None:
    entries = distinct_entries(read_lexicon(lexicon))
    print(f"Russian, {len(entries):,} words")
    published, default = compare_presets(entries)
    print(f"  default makes {1 - (1 - default) / (1 - published):.0%} fewer errors")
    model = scratch / "russian.model"
    training = measure([*COMPRESSWEB, "stress", "train", lexicon, "--model", model], runs=1)
    print(
        f"  stress train: {training.seconds:.0f} s, {training.megabytes:,.0f} MB of memory,", end=""
    )
    print(f" a model of {model.stat().st_size / 1e6:.0f} MB")


def compare_presets(entries: Sequence[Entry]) -> list[float]:
    accuracies = []
    for preset in ("published", "default"):
        started = time.perf_counter()
        report, _ = evaluate_stress(entries, StressMethod(preset=preset))
        show_accuracy(preset, report.folds, f" in {time.perf_counter() - started:.0f} s")
        bands = (f"{band.probability:.0%} → {band.word_accuracy:.0%}" for band in report.bands)
        print(f"    position {report.position_accuracy:.1%}; claimed → right:", ", ".join(bands))
        accuracies.append(report.word_accuracy)
    return accuracies


def show_accuracy(name: str, folds: Sequence[float], remark: str = "") -> None:
    each = ", ".join(f"{accuracy:.1%}" for accuracy in folds)
    print(f"  {name:14} {statistics.mean(folds):.1%} ({each}){remark}", flush=True)


def train_peer(entries: Sequence[Entry], scratch: Path) -> list[str]:
    """Gives the command that runs its decoder directly, without its slower Python wrapper."""
    lines = (f"{entry.form}\t{' '.join(compose(entry.stressed))}\n" for entry in entries)
    (scratch / "peer.tsv").write_text("".join(lines), "utf-8")
    training = ["phonetisaurus-train", "--lexicon", "peer.tsv", "--seq2_del"]
    subprocess.run(training, cwd=scratch, env=PEER_ENVIRONMENT, check=True, capture_output=True)
    variables = [f"{name}={PEER_ENVIRONMENT[name]}" for name in ("PATH", "LD_LIBRARY_PATH")]
    options = [f"--model={scratch}/train/model.fst", f"--wordlist={scratch}/words.txt"]
    return ["env", *variables, "phonetisaurus-g2pfst", *options]


def peer_accuracy(output: bytes, entries: Sequence[Entry]) -> float:
    """Its answer is the first of its guesses that has a stress."""
    answers: dict[str, str] = {}
    for line in output.decode().splitlines():
        form, _, letters = line.split("\t")
        if (guess := letters.replace(" ", "")) != form:
            answers.setdefault(form, guess)
    return statistics.mean(answers.get(entry.form) == compose(entry.stressed) for entry in entries)


if __name__ == "__main__":
    main()
