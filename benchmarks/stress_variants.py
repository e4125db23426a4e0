"""Redraws Figure 6.3 of the thesis: the published method by order, switching and direction."""

from itertools import product
from pathlib import Path

from plotly.graph_objects import Figure

from benchmarks.harness import argument_parser
from compressweb.readers.lexicon import read_lexicon
from engine.stress.evaluation import evaluate_stress
from engine.stress.method import DIRECTIONS, StressMethod

ORDERS = range(1, 7)
COLOURS = {"both": "#0f6b66", "forward": "#e69f00", "backward": "#56b4e9"}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--figure", type=Path, default=Path("build/stress-variants.html"))
    arguments = parser.parse_args()
    entries = read_lexicon(arguments.data / "sl_wiktionary.tsv.xz")
    figure = Figure()
    print(f"{'order':24}", *(f"{order:5}" for order in ORDERS))
    for switching, direction in product((True, False), DIRECTIONS):
        methods = (
            StressMethod(preset="published", order=order, switching=switching, direction=direction)
            for order in ORDERS
        )
        accuracies = [100 * evaluate_stress(entries, each)[0].word_accuracy for each in methods]
        name = f"{direction}, {'switching' if switching else 'one model'}"
        print(f"{name:24}", *(f"{accuracy:5.1f}" for accuracy in accuracies), flush=True)
        line = {"color": COLOURS[direction], "dash": "solid" if switching else "dash"}
        figure.add_scatter(x=list(ORDERS), y=accuracies, name=name, line=line)
    figure.update_layout(
        template="simple_white", xaxis_title="PPM order", yaxis_title="Word accuracy (%)"
    )
    arguments.figure.parent.mkdir(parents=True, exist_ok=True)
    figure.write_html(arguments.figure)
    print(f"The figure is in {arguments.figure}")


if __name__ == "__main__":
    main()
