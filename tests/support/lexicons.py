"""A made-up language whose stress follows rules, so that the right answers are known.

The stress is on a root's last vowel, but the ending -ati takes it away. A stressed e or o is wide
(ê, ô) before l. The prefix naj- has a second stress, and r can be a root's last syllable.
"""

import random
import unicodedata

ENDINGS = ["a", "om", "ami", "ati"]


def plain(word):
    parts = unicodedata.normalize("NFD", word)
    return unicodedata.normalize("NFC", "".join(p for p in parts if p not in "\u0300\u0301\u0302"))


def stressed_words(lemmas=300, seed=1):
    """Pairs of a stressed word and its lemma."""
    draw, pairs = random.Random(seed).choice, []
    for _ in range(lemmas):
        start = "".join(draw("bčdkrrrsš") + draw("aeiou") for _ in range(draw([1, 2])))
        start, vowel, end = start + draw("ptvž"), draw("aeeioour"), draw("dglls")
        mark = "\u0302" if vowel in "eo" and end == "l" else "\u0301"
        start = draw(["", "", "", "nàj"]) + start
        for ending in ENDINGS:
            rest = f"{end}áti" if ending == "ati" else mark + end + ending
            pairs.append(
                (unicodedata.normalize("NFC", start + vowel + rest), plain(start) + vowel + end)
            )
    return pairs


def lexicon_table(lemmas=120, separator="\t"):
    rows = [(plain(word), word, lemma) for word, lemma in stressed_words(lemmas)]
    return "".join(separator.join(row) + "\n" for row in [("form", "stressed", "lemma"), *rows])
