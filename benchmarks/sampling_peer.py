"""The peer: TF-IDF, then apricot's facility location. Prints the row numbers of its picks.

python -m benchmarks.sampling_peer CORPUS.jsonl[.xz] COUNT
"""

import sys
from typing import Any

from apricot import FacilityLocationSelection
from sklearn.metrics.pairwise import linear_kernel

from benchmarks.peer_vectors import read_texts, tfidf


def facility_location(vectors: Any, count: int) -> list[int]:
    selection = FacilityLocationSelection(count, metric="precomputed", optimizer="lazy")
    return list(map(int, selection.fit(linear_kernel(vectors)).ranking))


if __name__ == "__main__":
    print(*facility_location(tfidf(read_texts(sys.argv[1])), int(sys.argv[2])))
