"""The peer: TF-IDF, then apricot's facility location. Prints the row numbers of its picks.

python -m benchmarks.sampling_peer CORPUS.jsonl.xz COUNT
"""

import json
import lzma
import sys
from typing import Any

from apricot import FacilityLocationSelection
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import linear_kernel


def tfidf(texts: list[str], *, spaced: bool = True) -> Any:
    terms = {"stop_words": "english"} if spaced else {"analyzer": "char", "ngram_range": (1, 2)}
    return TfidfVectorizer(sublinear_tf=True, min_df=2, **terms).fit_transform(texts)


def facility_location(vectors: Any, count: int) -> list[int]:
    selection = FacilityLocationSelection(count, metric="precomputed", optimizer="lazy")
    return list(map(int, selection.fit(linear_kernel(vectors)).ranking))


if __name__ == "__main__":
    with lzma.open(sys.argv[1]) as lines:
        corpus = [json.loads(line)["text"] for line in lines]
    print(*facility_location(tfidf(corpus), int(sys.argv[2])))
