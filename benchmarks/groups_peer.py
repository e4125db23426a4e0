"""The peer: scikit-learn's TF-IDF and k-means++. Prints each document's group.

python -m benchmarks.groups_peer CORPUS.jsonl[.xz] K [unspaced]
"""

import sys

from sklearn.cluster import KMeans

from benchmarks.peer_vectors import read_texts, tfidf

if __name__ == "__main__":
    name, k, *unspaced = sys.argv[1:]
    vectors = tfidf(read_texts(name), spaced=not unspaced)
    print(*KMeans(int(k), n_init=1, random_state=0).fit_predict(vectors))
