"""The spam filter beside bogofilter: accuracy online, and the speed of scoring unseen mail."""

import compileall
import statistics
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import COMPRESSWEB, argument_parser, measure
from compressweb.spam.filter import SpamFilter
from compressweb.spam.labelled import read_labelled
from engine.roc import area_above
from engine.spam.evaluation import Trial, evaluate
from engine.spam.recipe import PUBLISHED

CORPORA = ("spamassassin", "enron1", "enron2")
METHODS = {"default": "", "published": "--preset published"}
# The thesis's Tables 5.2 and 5.3, and its other two models.
VARIANTS = {
    "  static": "--preset published --static",
    **{f"  order {order}": f"--preset published --order {order}" for order in (2, 4, 8)},
    **{f"  {model}": f"--preset published --compressor {model}" for model in ("ctw", "dmc")},
}
SPAM = (*COMPRESSWEB, "spam")
Index = list[tuple[str, Path]]
Results = list[tuple[bool, bool, float]]  # is spam, was called spam, score


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=["online", "use"], help="run one half")
    arguments = parser.parse_args()
    for package in "compressweb", "engine":  # as installing does, or each start would compile
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    with TemporaryDirectory() as name:
        work = Path(name)
        for corpus in CORPORA[: 1 if arguments.only == "use" else None]:
            with tarfile.open(arguments.data / f"{corpus}.tar.xz") as archive:
                archive.extractall(work, filter="data")
            if arguments.only != "use":
                online(work / corpus)
        if arguments.only != "use":
            full_length(work / CORPORA[0])
        if arguments.only != "online":
            use(work / CORPORA[0])


def read_index(corpus: Path) -> Index:
    rows = map(str.split, (corpus / "index").read_text().splitlines())
    return [(label, corpus / file) for label, file in rows]


def online(corpus: Path) -> None:
    print(f"\n{corpus.name:<14}1-AUC %  ham lost  spam caught  messages/s")
    for name, options in (METHODS | (VARIANTS if corpus.name == CORPORA[0] else {})).items():
        file = corpus / "results"
        given = corpus / "index", "--results", file
        seconds = measure([*SPAM, "evaluate", *given, *options.split()], runs=1).seconds
        rows = [line.split()[1:] for line in file.read_text().splitlines()]
        results = [(a == "judge=spam", b == "class=spam", float(c[6:])) for a, b, c in rows]
        report(name, results, seconds)
    started = time.perf_counter()
    results = bogofilter_online(read_index(corpus), corpus / "online")
    report("bogofilter", results, time.perf_counter() - started)


def full_length(corpus: Path) -> None:
    """The upper half of Table 5.2. The command always truncates, so this calls the engine."""
    print(f"\n{'full length':<14}1-AUC %  messages/s")
    for order in 2, 4, 6, 8:
        started = time.perf_counter()
        examples = read_labelled(corpus / "index").examples
        result = evaluate(examples, Trial(PUBLISHED._replace(order=order, length=sys.maxsize)))
        speed = len(examples) / (time.perf_counter() - started)
        area = 100 * area_above(result.scores, result.is_spam)
        print(f"  order {order:<6}{area:7.3f}{speed:12,.0f}", flush=True)


def report(name: str, results: Results, seconds: float) -> None:
    truths, _, scores = zip(*results, strict=True)
    lost = sum(called for spam, called, _ in results if not spam)
    caught = sum(called for spam, called, _ in results if spam) / sum(truths)
    area = 100 * area_above(scores, truths)
    print(
        f"{name:<14}{area:7.3f}{lost:10}{caught:13.1%}{len(results) / seconds:12,.0f}", flush=True
    )


def bogofilter_online(index: Index, home: Path) -> Results:
    home.mkdir()
    results = []
    for label, file in index:
        command: list[str | Path] = ["bogofilter", "-C", "-d", home, "-I", file]
        judged = subprocess.run([*command, "-TT"], capture_output=True, check=False)
        score = float(judged.stdout) if judged.returncode < 3 else 0.5  # 3: it has no words yet
        results.append((label == "spam", judged.returncode == 0, score))
        subprocess.run([*command, "-s" if label == "spam" else "-n"], check=True)
    return results


def use(corpus: Path) -> None:
    """Every other message is learned, and the rest are scored."""
    index, model, home = read_index(corpus), corpus / "filter", corpus / "words"
    unseen = corpus / "unseen"
    for folder in home, unseen:
        folder.mkdir()
    for number, (_, file) in enumerate(index[1::2]):
        (unseen / str(number)).hardlink_to(file)
    SpamFilter(model).teach((file.read_bytes(), label) for label, file in index[::2])
    for label, flag in ("spam", "-s"), ("ham", "-n"):
        names = "".join(f"{file}\n" for own, file in index[::2] if own == label)
        subprocess.run(
            ["bogofilter", "-C", "-d", home, flag, "-b"], input=names.encode(), check=True
        )
    files = sorted(unseen.iterdir())
    (corpus / "names").write_text("".join(f"{file}\n" for file in files))
    theirs, ours = race(
        ["sh", "-c", 'bogofilter -C -d "$0" -T -b < "$1"; test $? -lt 3', home, corpus / "names"],
        [*SPAM, "score", "--model", model, unseen, "--json"],
    )
    print(f"\nspam score     {len(files) / ours:8,.0f} messages/s, {theirs / ours:.2f} times")
    print(f"bogofilter -b  {len(files) / theirs:8,.0f} messages/s")


def race(*commands: list[str | Path]) -> list[float]:
    """Median seconds. They take turns, so that a slow spell of the machine slows each alike."""
    rounds = [[measure(command, runs=1).seconds for command in commands] for _ in range(21)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


if __name__ == "__main__":
    main()
