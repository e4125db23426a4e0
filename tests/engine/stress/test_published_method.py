"""The published method against the thesis's exhaustive search, written out slowly."""

import math
from collections import Counter, defaultdict
from itertools import combinations, product

import pytest

from engine.stress.method import StressMethod
from engine.stress.model import StressModel
from engine.stress.spelling import compose
from tests.support.lexicons import plain, stressed_words

MARKED = {"a": "áà", "e": "éê", "i": "í", "o": "óô", "u": "ú", "r": "ŕ"}
STRESSED = "".join(MARKED.values())
UNTYPED = str.maketrans("àêô", "áéó")


class SlowCoder:
    """PPM-D with exclusion, conditioned on the number of stresses so far (Eq. 6.2)."""

    def __init__(self, words, method, symbols):
        self.method, self.symbols = method, symbols
        self.counts = defaultdict(Counter)
        for word in words:
            for contexts, letter in self.events(word):
                for context in contexts:
                    self.counts[context][letter] += 1

    def events(self, word):
        for step in {"both": (1, -1), "forward": (1,), "backward": (-1,)}[self.method.direction]:
            text = f"#{word[::step]}#"
            for at in range(1, len(text)):
                stage = min(sum(c in STRESSED for c in text[:at]), 2) * self.method.switching
                starts = range(max(at - self.method.order, 0), at + 1)
                yield [(step, stage, text[start:at]) for start in starts], text[at]

    def probability(self, contexts, letter):
        escape, excluded = 1, set()
        for context in contexts:
            left = {c: n for c, n in self.counts[context].items() if c not in excluded}
            if letter in left:
                return escape * (left[letter] - 0.5) / sum(left.values())
            if left:
                escape *= len(left) / 2 / sum(left.values())
            excluded |= set(left)
        return escape / (self.symbols - len(excluded))

    def bits(self, word):
        return sum(-math.log2(self.probability(*event)) for event in self.events(word))


def positions(word):
    around = f"#{word}a"
    nuclei = [
        at
        for at, letter in enumerate(word)
        if letter in "aeiou" or (letter == "r" and not {around[at], around[at + 2]} & set("aeiou"))
    ]
    for places in (each for count in (1, 2, 3) for each in combinations(nuclei, count)):
        yield "".join(MARKED[c][0] if at in places else c for at, c in enumerate(word))


def markings(word):
    return map("".join, product(*(MARKED[plain(c)] if c in STRESSED else c for c in word)))


@pytest.mark.parametrize(
    ("order", "switching", "direction"),
    [(4, True, "both"), (2, False, "both"), (3, True, "forward"), (3, True, "backward")],
)
def test_it_chooses_the_position_then_the_type_that_compress_best(order, switching, direction):
    words = sorted({word for word, _ in stressed_words(150)})
    method = StressMethod(preset="published", order=order, switching=switching, direction=direction)
    model = StressModel.train(words, method, keep_words=False)
    text = "".join(words)
    symbols = 1 + len(set(plain(text)) | set(text))
    position = SlowCoder([word.translate(UNTYPED) for word in words], method, symbols)
    typed = SlowCoder(words, method, symbols)
    for word, _ in stressed_words(20, seed=2):
        chosen = compose(model.mark(plain(word)))
        best = min(map(position.bits, positions(plain(word))))
        assert position.bits(chosen.translate(UNTYPED)) == pytest.approx(best, abs=1e-3)
        assert typed.bits(chosen) == pytest.approx(min(map(typed.bits, markings(chosen))), abs=1e-3)
