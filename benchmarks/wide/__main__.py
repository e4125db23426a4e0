"""Times every feature through every interface, on an input and on ten times that input."""

import compileall
import os
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.browser import chromium, open_link
from benchmarks.harness import argument_parser
from benchmarks.server import serving
from benchmarks.wide import classifying, corpora, exploring, spam, starting, stress
from benchmarks.wide.bench import COMMAND, INTERFACES, Bench, Figures
from benchmarks.wide.inputs import LARGE, SMALL, Sizes, Sources
from compressweb.cli.output import print_table

Feature = Callable[[Bench], None]

_ROOT = Path(__file__).parents[2]
_FEATURES: dict[str, Feature] = {
    feature.__name__: feature
    for feature in (
        starting.start_up,
        corpora.importing,
        corpora.browsing,
        corpora.exporting,
        exploring.sampling,
        exploring.timelines,
        exploring.groups,
        spam.spam,
        classifying.categories,
        classifying.heatmap,
        classifying.labelling,
        stress.stress,
    )
}
_HEADINGS = ["task", "through", "small s", "large s", "growth", "small MB", "large MB", "peer/ours"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(_FEATURES), default=list(_FEATURES))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the inputs")
    arguments = parser.parse_args()
    for package in "compressweb", "engine", "worker":  # as installing does
        compileall.compile_dir(_ROOT / package, quiet=1)
    os.environ["PYTHONPATH"] = str(_ROOT)  # the peers start in the folder of inputs
    sources = Sources(arguments.data, arguments.seed)
    features = [_FEATURES[name] for name in arguments.only]
    small, large = (_run(features, sources, sizes) for sizes in (SMALL, LARGE))
    print(f"Seed {arguments.seed}.\nSmall: {SMALL}.\nLarge: {LARGE}.")
    print("peer/ours is the peer's time over the command's, on each input.\n")
    print_table(_HEADINGS, _rows(small, large))


def _run(features: Sequence[Feature], sources: Sources, sizes: Sizes) -> Figures:
    print(sizes, file=sys.stderr)
    figures: Figures = {}
    with TemporaryDirectory() as folder, chdir(folder), chromium() as browser:
        sources.write(Path(), sizes)
        for feature in features:
            # A server each, so that none is charged for memory that an earlier one left in use.
            with serving() as server, open_link(browser, server.link) as tab:
                feature(Bench(sizes, server, tab, figures))
    return figures


def _rows(small: Figures, large: Figures) -> Iterator[list[str]]:
    last_task = ""
    for (task, interface), first in small.items():
        second = large.get((task, interface))
        ratios = [
            f"{run[task, interface].seconds / run[task, COMMAND].seconds:.1f}×"
            for run in (small, large)
            if interface not in INTERFACES and (task, interface) in run
        ]
        yield [
            task if task != last_task else "",
            interface,
            f"{first.seconds:.3f}",
            f"{second.seconds:.3f}" if second else "",
            f"{second.seconds / first.seconds:.1f}×" if second else "",
            f"{first.megabytes:.0f}",
            f"{second.megabytes:.0f}" if second else "",
            ", ".join(ratios),
        ]
        last_task = task


if __name__ == "__main__":
    main()
