import random
import string

import pytest


@pytest.fixture(scope="session")
def topical():
    """Makes texts of invented words on topics in turn: text i is on topic i % topics."""

    def make(count, topics=6, length=60):
        generator = random.Random(0)

        def words(number):
            lengths = generator.choices(range(4, 10), k=number)
            return ["".join(generator.choices(string.ascii_lowercase, k=n)) for n in lengths]

        common, own = words(300), [words(80) for _ in range(topics)]
        zipf = [1 / rank for rank in range(1, 381)]
        texts = []
        for number in range(count):
            drawn = generator.choices(common, zipf[:300], k=length // 2)
            drawn += generator.choices(own[number % topics], zipf[:80], k=length // 2)
            texts.append(" ".join(generator.sample(drawn, len(drawn))))
        return texts, own

    return make
