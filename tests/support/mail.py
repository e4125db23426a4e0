"""Small made-up mail whose classes are easy to tell apart."""

import random

WORDS = {
    "ham": "minutes agenda lunch review the draft thursday budget attached thanks",
    "spam": "cheap pills winner the click free offer guaranteed cash now",
}


def mail(label, number, extra=""):
    words = random.Random(f"{label}{number}").choices(WORDS[label].split(), k=40)
    header = f"From: person{number}@example.org\nSubject: {' '.join(words[:3])}\n{extra}"
    return f"{header}\n{' '.join(words)}\n".encode()


def lessons(count, start=0):
    return [(mail(label, n), label) for n in range(start, start + count) for label in WORDS]


def mbox(messages):
    return b"".join(b"From a@example.org Sat Jan  3 01:05:34 2026\n" + m + b"\n" for m in messages)
