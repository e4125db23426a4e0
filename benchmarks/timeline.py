"""Timelines: the new stories found in Wikipedia's current events, and the time for Reuters."""

import lzma
import tempfile
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

import numpy as np
import orjson

from benchmarks.harness import COMPRESSWEB, argument_parser, measure
from benchmarks.timeline_stories import Month, judged_months
from engine.presets import Preset
from engine.timeline import news_timeline

_PICKS = 5
_RANDOM_DRAWS = 200
_CHECK_YEAR = 2026  # the default preset was tuned on the items before it


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    _stories(data / "wikipedia-events-2025-2026.jsonl.xz")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "reuters.jsonl")
        file.write_bytes(lzma.decompress((data / "reuters21578.jsonl.xz").read_bytes()))
        _times(file)


def _stories(path: Path) -> None:
    rows = [orjson.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]
    texts, dates = [row["text"] for row in rows], [date.fromisoformat(row["date"]) for row in rows]
    stories = [row["story"][-1] if row["story"] else "" for row in rows]
    months = judged_months(dates, stories)
    print(f"{'New stories':12}{'all':>7}{_CHECK_YEAR:>7}{'picked twice':>14}")
    _show("there are", _score(months, {m.start: sorted(m.biggest_new) for m in months}))
    draw = np.random.default_rng(0).choice
    draws = (
        {m.start: [stories[i] for i in draw(m.items, _PICKS, replace=False)] for m in months}
        for _ in range(_RANDOM_DRAWS)
    )
    _show("random", np.mean([_score(months, each) for each in draws], axis=0).tolist())
    for preset in reversed(Preset):
        periods = news_timeline(texts, dates, _PICKS, by="month", preset=preset)
        picked = {p.start: [stories[pick.index] for pick in p.picks] for p in periods}
        _show(preset, _score(months, picked))


def _score(months: list[Month], picked: Mapping[date, list[str]]) -> list[float]:
    found = [(month.start, len(month.biggest_new & {*picked[month.start]})) for month in months]
    named = [[story for story in picked[month.start] if story] for month in months]
    return [
        sum(count for _, count in found),
        sum(count for start, count in found if start.year >= _CHECK_YEAR),
        sum(len(each) - len(set(each)) for each in named),
    ]


def _show(name: str, scores: Sequence[float]) -> None:
    print("{:12}{:7.0f}{:7.0f}{:14.0f}".format(name, *scores))


def _times(file: Path) -> None:
    print(f"\n{'All of Reuters':44}{'seconds':>8}{'MB':>7}{'ratio':>7}")
    for preset in Preset:
        sampling = 0.0
        for words in ("sample -n 100", f"timeline --by day -n {_PICKS}"):
            command = [*COMPRESSWEB, *words.split(), "--preset", preset, str(file)]
            taken = measure(command, runs=3 if preset is Preset.DEFAULT else 1)
            sampling = sampling or taken.seconds
            figures = f"{taken.seconds:8.2f}{taken.megabytes:7.0f}{taken.seconds / sampling:7.2f}"
            print(f"{f'{words} --preset {preset}':44}{figures}", flush=True)


if __name__ == "__main__":
    main()
