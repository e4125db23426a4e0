"""Accuracy and speed of stress marking on Slovenian, beside Phonetisaurus, and on Russian."""

import random
import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks import stress_peer
from benchmarks.harness import COMPRESSWEB, argument_parser, measure
from compressweb.cli.output import print_table
from compressweb.readers.lexicon import read_lexicon
from engine.stress.evaluation import FOLDS, evaluate_stress, fold_of
from engine.stress.method import StressMethod
from engine.stress.model import StressModel
from engine.stress.spelling import Entry, compose, distinct_entries

VOWELS = "aeiour"


def main() -> None:
    parser = argument_parser(__doc__)
    parts = {"speed": speed, "slovenian": slovenian, "russian": russian}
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
    measure(stress_peer.training(rest, scratch), runs=1)
    random.Random(0).shuffle(forms)
    words = word_file(forms, scratch)
    print(f"{len(forms):,} distinct unseen words, after training on {len(rest):,}")
    own, peer = measure(ours, stdin=words), measure(stress_peer.marking(scratch, words))
    assert own.output.count(b"\n") == peer.output.count(b"\n") == len(forms)
    print(f"  stress mark {own.seconds:.2f} s, Phonetisaurus {peer.seconds:.2f} s:", end=" ")
    print(f"{peer.seconds / own.seconds:.1f} times as fast")


def slovenian(lexicon: Path, scratch: Path) -> None:
    entries = distinct_entries(read_lexicon(lexicon))
    print(f"Slovenian, {len(entries):,} words")
    compare_presets(entries)
    thesis_tables(entries)
    accuracies = []
    for fold in range(FOLDS):
        rest = [entry for entry in entries if fold_of(entry) != fold]
        held = [entry for entry in entries if fold_of(entry) == fold]
        forms = list(dict.fromkeys(entry.form for entry in held))
        measure(stress_peer.training(rest, scratch), runs=1)
        peer = stress_peer.marking(scratch, word_file(forms, scratch))
        guesses = measure([*peer, "--nbest=5"], runs=1).output
        accuracies.append(peer_accuracy(guesses, held))
    show_accuracy("Phonetisaurus", accuracies)


def thesis_tables(entries: Sequence[Entry]) -> None:
    """Its Tables 6.5 and 6.6: stress position by syllable, and the type of stressed e and o."""
    methods = {f"order {n}": StressMethod(preset="published", order=n) for n in (3, 4, 5)}
    rows = []
    for name, method in (methods | {"default": StressMethod()}).items():
        report, _ = evaluate_stress(entries, method)
        vowels = {vowel.letter: vowel for vowel in report.vowels}
        shares = [
            report.syllable_accuracy,
            *(vowels[letter].type_accuracy for letter in "eo"),
            report.word_accuracy,
            *(vowels[letter].position_accuracy for letter in VOWELS),
        ]
        rows.append([name, *(f"{share:.1%}" for share in shares)])
    print_table(["", "syllable", "type of e", "type of o", "word", *VOWELS], rows)


def word_file(words: list[str], scratch: Path) -> Path:
    (file := scratch / "words.txt").write_text("\n".join(words) + "\n", "utf-8")
    return file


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
