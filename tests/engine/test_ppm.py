import json
import math
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.models.packed import pack, unpack
from engine.models.ppm import PPM, Panel

VECTORS = json.loads(Path(__file__).with_name("sequence_vectors.json").read_text())["ppm"]

texts = st.one_of(st.binary(max_size=60), st.text("ab\0", max_size=60).map(str.encode))
orders = st.sets(st.integers(0, 8)).map(lambda chosen: chosen | {0})


def slow_bits(training, text, orders, escape, exclusion, adaptive):
    """Searches the texts themselves for what followed each context."""
    for i, symbol in enumerate(text):
        sources = [*training, text[:i]] if adaptive else training
        cost, ruled_out = 0, set()
        for k in sorted((k for k in orders if k <= i), reverse=True):
            followers = [
                source[j]
                for source in sources
                for j in range(k, len(source))
                if source[j - k : j] == text[i - k : i] and source[j] not in ruled_out
            ]
            n, kinds, hits = len(followers), len(set(followers)), followers.count(symbol)
            if n and escape == "C":
                cost += math.log2((n + kinds) / (hits or kinds))
            elif n:
                cost += math.log2(2 * n / (2 * hits - 1 if hits else kinds))
            if hits:
                break
            if exclusion:
                ruled_out.update(followers)
        else:
            cost += math.log2(256 - len(ruled_out))
        yield cost


def trained(training, **settings):
    model = PPM(**settings)
    model.learn_many(training)
    return model


def counts(model):
    return {k: sorted(zip(*model.grams(k), strict=True)) for k in model.orders}


@pytest.mark.parametrize("case", VECTORS)
def test_bits_match_the_published_formulas(case):
    model = trained(case["training"], order=case["order"], escape=case["method"])
    assert list(model.bits(case["text"], adaptive=case["adaptive"])) == pytest.approx(case["bits"])


@pytest.mark.parametrize("adaptive", [False, True])
@pytest.mark.parametrize("exclusion", [False, True])
@given(st.lists(texts, max_size=4), texts, orders, st.sampled_from("CD"))
def test_bits_match_a_slow_search(exclusion, adaptive, training, text, orders, escape):
    model = trained(training, order=orders, escape=escape, exclusion=exclusion)
    expected = list(slow_bits(training, text, orders, escape, exclusion, adaptive))
    assert list(model.bits(text, adaptive=adaptive)) == pytest.approx(expected)


def test_contexts_with_many_symbols_match_a_slow_search():
    draw = random.Random(1)
    training = [draw.randbytes(3000), bytes(draw.choices(range(12), k=900))]
    text = draw.randbytes(150) + bytes(draw.choices(range(14), k=250))
    expected = list(slow_bits(training, text, range(3), "D", True, True))
    assert list(trained(training, order=2).bits(text, adaptive=True)) == pytest.approx(expected)


@given(st.lists(texts, max_size=5), st.lists(texts, max_size=5))
def test_models_add_and_subtract_exactly(first, second):
    both = trained(first, order=3)
    both.add(trained(second, order=3))
    assert counts(both) == counts(trained(second + first, order=3))
    both.forget_many(first)
    assert counts(both) == counts(trained(second, order=3))


def test_forgetting_leaves_no_trace_in_the_image():
    noise = [random.Random(seed).randbytes(2000) for seed in range(4)]
    model = trained([*noise, b"my password is swordfish"], order=8)
    assert b"swordfis"[::-1] in model.image()
    model.forget_many([b"my password is swordfish", *noise[2:]])
    assert b"swordfis"[::-1] not in model.image()
    assert counts(model) == counts(trained(noise[:2], order=8))


def test_forgetting_what_was_not_learned_changes_nothing():
    model = trained([b"abcabc"])
    with pytest.raises(InputError, match="has not learned"):
        model.forget(b"abcd")
    assert counts(model) == counts(trained([b"abcabc"]))


def test_symbols_that_are_not_counted_still_serve_as_context():
    model = PPM(order=1)
    model.learn_many([b"ab", b"cd"], counted=bytes([0, 1, 1, 0]))
    assert counts(model) == {0: [(0, 98, 1), (0, 99, 1)], 1: [(97, 98, 1)]}


def test_a_panel_lays_out_what_each_model_gives():
    models = [trained([b"abracadabra"], order=2), trained([b"cab cab"], order=5)]
    batch = [b"abra", b"", b"cabra cab"]
    totals = [model.code_length(text, adaptive=True) for text in batch for model in models]
    bits = [bit for model in models for text in batch for bit in model.bits(text, adaptive=True)]
    assert list(Panel(models).code_lengths(batch, adaptive=True)) == totals
    assert list(Panel(models).bits(batch, adaptive=True)) == bits


def test_a_small_alphabet_is_shared_among_unseen_symbols():
    model = trained([bytes([0, 0])], order=0, alphabet_size=3)
    assert [2**-bits for bits in model.bits(bytes([0, 2]))] == pytest.approx([3 / 4, 1 / 8])
    with pytest.raises(InputError, match="alphabet size 3"):
        model.learn(bytes([3]))


@given(st.lists(texts, max_size=5), orders, st.integers(1, 3))
def test_packing_keeps_the_counts_that_are_large_enough(training, orders, least):
    model = trained(training, order=orders)
    kept = {k: [row for row in rows if row[2] >= least] for k, rows in counts(model).items()}
    assert counts(unpack(pack(model, least_count=least), model.empty())) == kept


@pytest.mark.parametrize("settings", [{"order": 9}, {"order": -1}, {"escape": "A"}])
def test_a_bad_setting_is_named(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        PPM(**settings)


def test_a_panel_of_unlike_models_shares_nothing_that_differs():
    kinds = [((5, 2), False), (3, True), ((2, 1), False)]
    models = [trained([b"abracadabra"], order=order, exclusion=on) for order, on in kinds]
    texts = [b"abracadabra cadabra " * 30, b"", b"ab", b"barbara " * 50]
    together = Panel(models).code_lengths(texts, adaptive=True)
    assert list(together) == [m.code_length(t, adaptive=True) for t in texts for m in models]
