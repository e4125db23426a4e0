"""How the peers read a corpus and turn it into vectors, with nothing of Compressweb's."""

import json
import lzma
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer


def read_texts(name: str) -> list[str]:
    with lzma.open(name) if name.endswith(".xz") else Path(name).open("rb") as lines:
        rows = ((row.get("title") or "", row["text"]) for row in map(json.loads, lines))
        return [text if title in text else f"{title}\n{text}" for title, text in rows]


def tfidf(texts: list[str], *, spaced: bool = True) -> Any:
    terms = {"stop_words": "english"} if spaced else {"analyzer": "char", "ngram_range": (1, 2)}
    return TfidfVectorizer(sublinear_tf=True, min_df=2, **terms).fit_transform(texts)
