"""Groups beside scikit-learn's k-means and apricot: speed, size, purity and typical documents.

Needs the `bench` extra.
"""

import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from sklearn.cluster import KMeans

from benchmarks.harness import COMPRESSWEB, Measurement, measure, run_parts
from benchmarks.peer_vectors import tfidf
from benchmarks.sampling_accuracy import CORPORA, DRAWN, PICKS, SEEDS, centroid_accuracy
from benchmarks.sampling_peer import facility_location
from compressweb.readers import read
from engine.groups.clustering import cluster
from engine.groups.comparison import conditional_entropy
from engine.groups.settings import Seeding
from engine.groups.space import Space
from engine.groups.texts import Texts
from engine.presets import Preset
from engine.progress import Progress
from engine.text.rows import Integers

K = 20
LARGE = 200_000


def speed(data: Path) -> None:
    print(f"{K} groups, whole process")
    for name, spaced in CORPORA.items():
        _race(name, data / f"{name}.jsonl.xz", spaced=spaced)


def size(data: Path) -> None:
    print(f"{K} groups of {LARGE:,} documents, each two passages of one news story")
    stories = [d.content for d in read(data / "reuters21578.jsonl.xz") if len(d.content) > 400]
    generator = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "large.jsonl")).open("wb") as file:
            for story in generator.choices(stories, k=LARGE):
                starts = generator.sample(range(len(story) - 250), 2)
                text = " ".join(story[start : start + 250] for start in starts)
                file.write(orjson.dumps({"text": text}) + b"\n")
        ours = _cluster(path, runs=1)  # the peer would take minutes
    print(f"  {ours.seconds:.2f} s, {ours.megabytes:.0f} MB", flush=True)


def quality(data: Path) -> None:
    print(f"Mean and standard error of {len(SEEDS)} draws of {DRAWN:,} documents")
    for name, spaced in CORPORA.items():
        documents = [d for d in read(data / f"{name}.jsonl.xz") if len(d.labels) == 1]
        texts = [document.content for document in documents]
        labels = np.unique([document.labels[0] for document in documents], return_inverse=True)[1]
        vectors, figures = tfidf(texts, spaced=spaced), defaultdict[str, list[float]](list)
        for seed in SEEDS:
            drawn = np.random.default_rng(seed).choice(len(texts), DRAWN, replace=False)
            part = [texts[index] for index in drawn]
            for method, groups in _partitions(part, vectors[drawn], seed).items():
                entropy = conditional_entropy(groups + 1, labels[drawn])
                figures[f"bits at k = {K}, {method}"].append(entropy)
            typical = [group.typical for group in cluster(part, PICKS, seed=seed).groups]
            peer = facility_location(vectors[drawn], PICKS)
            for method, picks in (("typical documents", typical), ("facility location", peer)):
                accuracy = centroid_accuracy(vectors, labels, drawn[picks])
                figures[f"accuracy %, {method}"].append(accuracy)
        print(f"  {name}")
        for heading, values in figures.items():
            error = np.std(values, ddof=1) / np.sqrt(len(values))
            print(f"    {heading:48}{np.mean(values):6.2f} ± {error:.2f}", flush=True)


def _partitions(texts: list[str], vectors: Any, seed: int) -> dict[str, Integers]:
    """Each text's group by each method. Texts that a method leaves out share the group -1."""
    peer = KMeans(K, n_init=1, random_state=seed)
    space = Space(Texts.of(texts), Preset.DEFAULT, seed, Progress())
    in_our_space = np.full(len(texts), -1)
    in_our_space[space.indices] = peer.fit_predict(space.vectors)
    return {
        **{
            f"{way} seeds": cluster(texts, K, seeding=way, seed=seed).assignments for way in Seeding
        },
        "scikit-learn in our space": in_our_space,
        "scikit-learn on TF-IDF": peer.fit_predict(vectors),
    }


def _race(name: str, path: Path, *, spaced: bool, runs: int = 3) -> None:
    peer = [sys.executable, "-m", "benchmarks.groups_peer", str(path), str(K)]
    theirs = measure(peer if spaced else [*peer, "unspaced"], runs=runs)
    ours = _cluster(path, runs=runs)
    print(
        f"  {name:20}{ours.seconds:6.2f} s{ours.megabytes:6.0f} MB;  scikit-learn"
        f"{theirs.seconds:6.2f} s{theirs.megabytes:6.0f} MB;  "
        f"{theirs.seconds / ours.seconds:.1f} times as fast",
        flush=True,
    )


def _cluster(path: Path, *, runs: int) -> Measurement:
    return measure([*COMPRESSWEB, "cluster", path, "-k", str(K), "--json"], runs=runs)


if __name__ == "__main__":
    run_parts(__doc__, speed, size, quality)
