import random

import numpy as np
import pytest

from engine.categories.categoriser import Categoriser
from engine.categories.settings import Settings

TOPICS = {
    "farm": "wheat barley harvest tractor meadow cattle",
    "sea": "vessel harbour anchor sailor cargo lighthouse",
    "tea": "茶叶 乌龙 茶壶 泡茶 龙井 茶园",
}
FILLER = "the a of and was near very today report said with from Café 今天"


@pytest.fixture(scope="session")
def corpus():
    """Texts of one or, with `several`, of none to three topics, and their truth."""

    def make(count, *, several=False, seed=0):
        rng, texts, truth = random.Random(seed), [], []
        for number in range(count):
            flags = [rng.random() < 0.4 if several else number % 3 == n for n in range(3)]
            words = rng.choices(FILLER.split(), k=12)
            for own, topic in zip(flags, TOPICS.values(), strict=True):
                words += rng.choices(topic.split(), k=4 * own)
            rng.shuffle(words)
            texts.append(" ".join(words))
            truth.append(flags)
        return texts, np.array(truth)

    return make


@pytest.fixture(
    scope="session",
    params=[(preset, several) for preset in ("default", "published") for several in (False, True)],
    ids=str,
)
def categoriser(request, corpus):
    preset, several = request.param
    return Categoriser.train(
        *corpus(150, several=several), TOPICS, multi_label=several, settings=Settings(preset=preset)
    )
