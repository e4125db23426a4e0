"""The peer: scikit-learn's TF-IDF and k-means++. Prints each document's group.

python -m benchmarks.groups_peer CORPUS.jsonl.xz K [unspaced]
"""

import json
import lzma
import sys

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

if __name__ == "__main__":
    path, k, *unspaced = sys.argv[1:]
    with lzma.open(path) as lines:
        rows = map(json.loads, lines)
        texts = [f"{row.get('title', '')}\n{row['text']}" for row in rows]
    # As `sampling_peer.tfidf`, whose module would add the import of apricot to the time.
    terms = {"analyzer": "char", "ngram_range": (1, 2)} if unspaced else {"stop_words": "english"}
    vectors = TfidfVectorizer(sublinear_tf=True, min_df=2, **terms).fit_transform(texts)
    print(*KMeans(int(k), n_init=1, random_state=0).fit_predict(vectors))
