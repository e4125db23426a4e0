"""A corpus as the terms of each text."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.text.function_words import function_words
from engine.text.keywords import Lexicon
from engine.text.rows import Rows
from engine.text.vocabulary import Vocabulary, postings


class TermCounts:
    def __init__(self, vocabulary: Vocabulary, batches: Iterable[Rows]) -> None:
        terms, counts = zip(*map(vocabulary.count, batches), strict=True)
        self.terms = Rows.joined(terms)  # each text's distinct terms, in order of first use
        self.counts = np.concatenate(counts)  # how often the text uses each of them
        self.function_words = function_words(vocabulary, self.terms, self.counts)

    def lexicon(self, texts: Sequence[str]) -> Lexicon:
        return Lexicon(self.function_words, postings(self.terms, len(self.function_words)), texts)
