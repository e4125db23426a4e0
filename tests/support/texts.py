"""Small corpora with a known structure."""

import csv
import io
import random
from datetime import date, timedelta

SECRET = "xyzzy-private"  # in the names of things that other users must never see
TOPICS = {
    "farming": "wheat harvest barley tractor irrigation fertiliser orchard livestock",
    "banking": "interest mortgage inflation currency deposit treasury dividend lender",
    "space": "orbit rocket satellite astronaut telescope launch comet gravity",
    "medicine": "vaccine surgeon hospital diagnosis therapy patient symptom antibiotic",
}
COMMON = "the of and to in that was for on with said as by at from"


def articles(count=60, seed=0, length=40):
    """Rows on four topics in turn, one a day from 1 January 2020."""
    generator = random.Random(seed)
    rows = []
    for number in range(count):
        topic = list(TOPICS)[number % len(TOPICS)]
        words = generator.choices(f"{TOPICS[topic]} {COMMON}".split(), k=length)
        day = date(2020, 1, 1) + timedelta(days=number)
        rows.append({"id": f"a{number}", "text": " ".join(words), "date": day, "label": topic})
    return rows


def finely_labelled(count, kinds):
    """Articles that use every word of their topic, with `kinds` arbitrary labels for each."""
    return [
        row | {"label": f"{row['label']} {number // len(TOPICS) % kinds}"}
        for number, row in enumerate(articles(count, length=150))
    ]


def as_csv(rows):
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return buffer.getvalue().encode()
