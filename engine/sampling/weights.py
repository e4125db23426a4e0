"""Which terms the default preset models, and how much each counts as data."""

import numpy as np
from numpy.typing import NDArray

from engine._native import call, lib
from engine.progress import Progress
from engine.text.rows import Flags, Floats, Rows

Weights = NDArray[np.float32]

TERMS_PER_DOCUMENT = 96
_FEW_DOCUMENTS = 50  # too few for a term's frequency to say much
_DOCUMENTS_PER_TOPIC = 8
_LEAST_AGREEMENT = 0.01


def telling_terms(terms: Rows, function_words: Flags) -> Flags:
    """Which of each document's terms can tell it from some documents and tie it to others.

    A document that has no such term keeps its other words or, failing that, all it has.
    """
    frequencies = np.bincount(terms.values, minlength=len(function_words))
    documents = np.count_nonzero(terms.lengths)
    telling = ~function_words
    if documents >= _FEW_DOCUMENTS:
        telling &= (frequencies > 1) & (frequencies <= documents / 2)
    kept: Flags = telling[terms.values]
    for document in np.flatnonzero(terms.sums(kept) == 0).tolist():
        words = ~function_words[terms[document]]
        kept[terms.span(document)] = words if words.any() else True
    return kept


def weigh(
    terms: Rows, counts: NDArray[np.int32], *, seed: int, progress: Progress
) -> tuple[Rows, Weights]:
    """Each document's strongest terms, with weights that sum to one.

    A term is strong by its TF-IDF, and by how far other documents that use it are on this
    document's topic. The second tells "hockey" from "people", which frequencies cannot.
    """
    frequencies = np.bincount(terms.values)
    rarity = np.log(len(terms) / np.maximum(frequencies, 1)).astype(np.float32) + 1
    tfidf = (np.log(counts, dtype=np.float32) + 1) * rarity[terms.values]
    tfidf /= terms.spread(np.sqrt(terms.sums(tfidf * tfidf)).astype(np.float32))
    agreement = _topic_agreement(terms, tfidf, len(frequencies), seed, progress)
    kept = _strongest(terms, tfidf * agreement)
    terms, weights = terms.keeping(kept), (tfidf * agreement * agreement)[kept]
    return terms, (weights / terms.spread(terms.sums(weights))).astype(np.float32)


def novelty(corpus: Rows, background: Rows, vocabulary_size: int) -> Floats:
    """For each term, the part of its uses in the corpus that the background's rate, plus two
    standard deviations, does not account for."""
    found = np.bincount(corpus.values, minlength=vocabulary_size)
    expected = np.bincount(background.values, minlength=vocabulary_size) * (
        len(corpus.values) / len(background.values)
    )
    excess: Floats = np.maximum(found - expected - 2 * np.sqrt(expected + 1), 0)
    return excess / np.maximum(found, 1)


def _topic_agreement(
    terms: Rows, tfidf: Weights, vocabulary_size: int, seed: int, progress: Progress
) -> Weights:
    agreement = np.ones(len(tfidf), np.float32)
    documents = np.count_nonzero(terms.lengths)
    if documents < _FEW_DOCUMENTS:
        return agreement
    topics = np.random.default_rng(seed).standard_normal((len(terms), lib.TEXT_TOPICS), np.float32)
    topics[:, documents // _DOCUMENTS_PER_TOPIC :] = 0
    matrix = (terms.values, terms.starts, tfidf, len(terms), vocabulary_size)
    call("text_topic_agreement", *matrix, topics, agreement, progress.stop_flag)
    return np.maximum(agreement, 0) + np.float32(_LEAST_AGREEMENT)


def _strongest(terms: Rows, strengths: Weights) -> Flags:
    kept = np.ones(len(strengths), np.bool_)
    for document in np.flatnonzero(terms.lengths > TERMS_PER_DOCUMENT).tolist():
        span = terms.span(document)
        kept[span][np.argsort(-strengths[span], kind="stable")[TERMS_PER_DOCUMENT:]] = False
    return kept
