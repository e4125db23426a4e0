"""How well 100 picks from 6,000 documents stand for a labelled corpus: the accuracy with which
their class centroids, in TF-IDF, classify every other document that has one label."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from benchmarks.peer_vectors import tfidf
from benchmarks.sampling_peer import facility_location
from compressweb.readers import read
from engine.presets import Preset
from engine.sampling import sample
from engine.text.rows import Integers

CORPORA = {"20ng-18828": True, "reuters21578": True, "thucnews-titles-zh": False}  # has spaces?
METHODS = ("random", "facility location", Preset.PUBLISHED, Preset.DEFAULT)
SEEDS = range(8)
DRAWN, PICKS = 6000, 100


def accuracy(data: Path) -> None:
    print(f"Accuracy %, mean and standard error of {len(SEEDS)} draws")
    print(" " * 22 + "".join(f"{method:>19}" for method in METHODS))
    for name, spaced in CORPORA.items():
        documents = [d for d in read(data / f"{name}.jsonl.xz") if len(d.labels) == 1]
        texts = [document.content for document in documents]
        labels = np.unique([document.labels[0] for document in documents], return_inverse=True)[1]
        vectors = tfidf(texts, spaced=spaced)
        print(f"  {name:20}", end="")
        for method in METHODS:
            scores = [
                centroid_accuracy(vectors, labels, _picks(method, texts, vectors, seed))
                for seed in SEEDS
            ]
            error = np.std(scores, ddof=1) / np.sqrt(len(scores))
            print(f"{np.mean(scores):13.1f} ± {error:.1f}", end="", flush=True)
        print()


def centroid_accuracy(vectors: Any, labels: Integers, picks: Integers) -> float:
    classes = np.unique(labels[picks])
    members = sparse.csr_matrix(classes[:, None] == labels[picks], dtype=float)
    centroids = normalize(members @ vectors[picks]).toarray()
    right = classes[(vectors @ centroids.T).argmax(axis=1)] == labels
    return 100 * float(np.delete(right, picks).mean())


def _picks(method: str, texts: list[str], vectors: Any, seed: int) -> Integers:
    drawn = np.random.default_rng(seed).choice(len(texts), DRAWN, replace=False)
    if method == "random":
        return drawn[:PICKS]
    if method == "facility location":
        return drawn[facility_location(vectors[drawn], PICKS)]
    picks = sample([texts[index] for index in drawn], PICKS, preset=method, seed=seed)
    return drawn[[pick.index for pick in picks]]
