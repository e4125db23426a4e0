import random

import pytest

from compressweb.readers import Document

WORDS = {
    "farm": "wheat barley harvest tractor meadow cattle",
    "sea": "vessel harbour anchor sailor cargo lighthouse",
    "sky": "comet planet orbit galaxy telescope eclipse",
}


@pytest.fixture(scope="session")
def documents():
    """Documents on three topics in turn. Keywords become their other columns."""

    def make(count, *, seed=0, **extra):
        rng, made = random.Random(seed), []
        for number in range(count):
            label = list(WORDS)[number % 3]
            words = rng.choices(WORDS[label].split(), k=4)
            words += rng.choices(["the", "a", "of", "and", "was", "near", "today"], k=8)
            text = " ".join(rng.sample(words, len(words)))
            made.append(Document(f"d{seed}-{number}", "", text, None, (label,), extra))
        return made

    return make
