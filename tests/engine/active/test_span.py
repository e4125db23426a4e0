import numpy as np
import pytest
from scipy import sparse

from engine.active.span import Span


def test_dot_products_with_the_examples_are_kept_even_with_a_copy_or_an_empty_row():
    dense = np.random.default_rng(0).random((9, 30), np.float32)
    dense[2], dense[3] = dense[5], 0
    span = Span(sparse.csr_array(dense[:6]), sparse.csr_array(dense[6:]), 5)
    examples = [5, 0, 2, 3, 4]
    for place in examples:
        span.add(place)
    rows = np.vstack([span.candidates, span.test])
    assert rows @ rows[examples].T == pytest.approx(dense @ dense[examples].T, abs=1e-4)
