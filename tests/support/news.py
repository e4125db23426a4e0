"""A stream of routine reports, in which a few stories break."""

import random
from datetime import date

from tests.support.texts import articles

# The month of 2020 in which each breaks, how many reports it gets, and the words they draw on.
STORIES = {
    "volcano": (2, 9, "Krakatoa eruption lava Sumatra ashfall tsunami crater magma"),
    "heist": (2, 5, "Rembrandt burglars gallery Antwerp canvas getaway"),
    "strike": (3, 7, "dockers Rotterdam picket walkout containers stoppage"),
    "chess": (6, 7, "Kasparov checkmate gambit tournament Reykjavik endgame"),
}
MONTHS = (1, 2, 3, 4, 6, 7)  # May has nothing


def news():
    """Rows labelled with their story, or else "routine"."""
    generator, rows = random.Random(0), []
    for month in MONTHS:
        for row in articles(24, seed=month, length=25):
            rows.append((date(2020, month, generator.randint(1, 28)), row["text"], "routine"))
    for name, (month, reports, words) in STORIES.items():
        for row in articles(reports, seed=len(rows), length=8):
            text = " and ".join(generator.sample(words.split(), 5))
            rows.append(
                (date(2020, month, generator.randint(10, 13)), f"{text} {row['text']}", name)
            )
    generator.shuffle(rows)
    return [
        {"id": f"n{number}", "text": text, "date": day, "label": label}
        for number, (day, text, label) in enumerate(rows)
    ]
