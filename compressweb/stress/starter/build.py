"""Builds the Slovenian model: python -m compressweb.stress.starter.build sl_wiktionary.tsv.xz"""

from argparse import ArgumentParser
from pathlib import Path

from compressweb.readers.lexicon import read_lexicon
from compressweb.stress.starter import PATH
from engine.stress.evaluation import evaluate_stress
from engine.stress.model import StressModel

LARGEST_BYTES = 3_000_000
CREDIT = (
    "The Slovenian model is trained on the work of Wiktionary's contributors, gathered by "
    "UniMorph, kaikki.org and WikiPron, and is licensed under CC BY-SA 3.0."
)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("lexicon", type=Path)
    entries = read_lexicon(parser.parse_args().lexicon)
    report, _ = evaluate_stress(entries)
    model = StressModel.train(entries, keep_words=False)
    model.about = {
        "credit": CREDIT,
        "word_accuracy": report.word_accuracy,
        "position_accuracy": report.position_accuracy,
    }
    model.save(PATH, packed=True)
    size = PATH.stat().st_size
    print(f"{PATH.name}: {size:,} bytes, {report.word_accuracy:.1%} right on unseen lemmas")
    if size > LARGEST_BYTES:
        raise SystemExit(f"That is over the limit of {LARGEST_BYTES:,} bytes.")


if __name__ == "__main__":
    main()
