"""The closed form against a recursion over the raw text, in exact fractions."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.progress import Progress
from engine.sampling.model import Model, Pieces, Role, Settings
from engine.text.rows import Rows


def events(documents):
    """(history with the nearest symbol first, symbol, weight) at each position."""
    return [
        ((*piece[:at][::-1], "start"), symbol, weight)
        for document in documents
        for piece, weight in document
        for at, symbol in enumerate(piece)
    ]


def probability(symbol, counts, size):
    total = counts.total()
    if counts[symbol]:
        return Fraction(2 * counts[symbol] - 1, 2 * total)
    return Fraction(len(counts), 2 * total * (size - len(counts))) if total else Fraction(1, size)


def tree(learnt, coded, settings, depth=0):
    counts, own = Counter(), Fraction(1)
    for _, symbol, _ in learnt:
        own *= probability(symbol, counts, settings.alphabet)
        counts[symbol] += 1
    for _, symbol, weight in coded:
        own *= probability(symbol, counts, settings.alphabet) ** weight
    branches = {past[depth] for past, _, _ in learnt + coded if depth < len(past)}
    if depth == settings.order or not branches:
        return own
    below = math.prod(
        tree(
            *([e for e in part if e[0][depth] == b] for part in (learnt, coded)),
            settings,
            depth + 1,
        )
        for b in branches
    )
    alpha = Fraction(settings.alpha) if depth >= settings.lowest_order else 0
    return alpha * own + (1 - alpha) * below


def bits(sample, data, settings):
    learnt, coded = (events(documents) for documents in (sample, data))
    ratio = tree(learnt, coded, settings) / tree(learnt, [], settings)
    return math.log2(ratio.denominator) - math.log2(ratio.numerator)


def build(documents, settings):
    pieces = [piece for document in documents for piece in document]
    symbols = np.array([symbol for piece, _ in pieces for symbol in piece], np.uint16)
    spellings = Rows.of_lengths(symbols, [len(piece) for piece, _ in pieces])
    numbers = Rows.of_lengths(np.arange(len(pieces), dtype=np.int32), list(map(len, documents)))
    weights = np.array([weight for _, weight in pieces], np.float32)
    return Model(Pieces(spellings, numbers, weights), settings, Progress())


@st.composite
def corpora(draw):
    size = draw(st.sampled_from([2, 3, 28, 65535]))
    order = draw(st.integers(0, 5))
    settings = Settings(
        size, order, draw(st.sampled_from([0.5, 0.9375])), draw(st.integers(0, order))
    )
    symbols = st.lists(st.sampled_from([0, size // 2, size - 1]), max_size=9).map(tuple)
    document = st.lists(st.tuples(symbols, st.integers(1, 3)), max_size=3)
    documents = draw(st.lists(document, min_size=2, max_size=5))
    moves = st.tuples(st.integers(0, len(documents) - 1), st.sampled_from(Role))
    return settings, documents, draw(st.lists(moves, max_size=6))


@given(corpora())
def test_gains_after_any_changes_of_role(corpus):
    settings, documents, moves = corpus
    model, roles = build(documents, settings), [Role.DATA] * len(documents)
    model.assign(range(len(documents)), Role.DATA)
    for number, role in moves:
        model.assign([number], role)
        roles[number] = role

    def having(role, but=None):
        return [d for n, d in enumerate(documents) if roles[n] == role and n != but]

    sample = having(Role.SAMPLE)
    assert model.data_bits == pytest.approx(bits(sample, having(Role.DATA), settings), abs=1e-7)
    candidates = [number for number, role in enumerate(roles) if role != Role.SAMPLE]
    gains = model.gains(candidates)
    for number, gain in zip(candidates, gains, strict=True):
        rest = having(Role.DATA, but=number)
        length = sum(weight for _, _, weight in events(rest))
        saved = bits(sample, rest, settings) - bits([*sample, documents[number]], rest, settings)
        assert gain == pytest.approx(saved / length if length else 0, abs=1e-7)
    if candidates:
        assert model.take(candidates[0]).sum() == pytest.approx(gains[0], abs=1e-7)


def test_counts_past_the_tables_of_logarithms():
    settings = Settings(3, 1, 0.5)
    generator = np.random.default_rng(0)
    long = [(tuple(generator.choice(2, 5500, p=[0.9, 0.1]).tolist()), 1)]
    short = [((0, 0, 1, 0, 2, 0), 1)]
    model = build([long, short], settings)
    model.assign([0], Role.SAMPLE)
    model.assign([1], Role.DATA)
    assert model.data_bits == pytest.approx(bits([long], [short], settings), abs=1e-6)
