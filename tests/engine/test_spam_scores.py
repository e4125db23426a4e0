import math
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import modelfile
from engine.errors import InputError
from engine.models.ppm import PPM
from engine.progress import Progress
from engine.spam import protocols
from engine.spam.evaluation import Trial, evaluate, explain_as_scored, make_folds, sweep
from engine.spam.message import Label, Message
from engine.spam.recipe import DEFAULT, PUBLISHED
from engine.spam.state import KIND, VERSION, Learned, State

WORDS = {Label.HAM: "minutes agenda lunch the čaj", Label.SPAM: "cheap pills winner the €€€"}


def example(number):
    label = Label.SPAM if number % 3 == 0 else Label.HAM
    body = " ".join(random.Random(number).choices(WORDS[label].split(), k=20))
    return Message(f"Subject: {number}\n\n".encode(), body.encode()), label


EXAMPLES = [example(number) for number in range(45)]
CLASSIFIER = protocols.trained(EXAMPLES, DEFAULT, Progress())


def test_the_published_score_is_the_ham_models_share_of_the_bits():
    texts, bits = [message.header + message.body for message, _ in EXAMPLES[:4]], []
    for known in texts[1:3], texts[:1]:
        model = PPM(order=6)
        model.learn_many(known)
        bits.append(model.code_length(texts[3], adaptive=True))
    assert evaluate(EXAMPLES, Trial(PUBLISHED)).scores[3] == pytest.approx(bits[0] / sum(bits))


@given(st.lists(st.text("aé€😀 ", max_size=9), max_size=4), st.text("aé€😀\n"), st.integers(0, 30))
def test_characters_sum_to_the_score_wherever_the_text_is_cut(values, body, length):
    message = Message("".join(f"From:{value}\n" for value in values).encode(), body.encode())
    for recipe in DEFAULT._replace(header_length=length), PUBLISHED:
        classifier = CLASSIFIER._replace(recipe=recipe._replace(length=length))
        told = classifier.explain(message)
        total = told.bias + sum(score for score in told.scores if not math.isnan(score))
        assert len(told.scores) == len(told.text)
        assert total == pytest.approx(classifier.scores([message])[0], abs=1e-9)


def test_a_long_signature_does_not_crowd_out_the_subject():
    message = Message(b"DKIM-Signature: " + b"x" * 9000 + b"\nSubject: cheap\n\n", b"pills")
    assert DEFAULT.excerpt(message).endswith(b"Subject: cheap\n\npills")
    assert len(DEFAULT.excerpt(message)) == 1000 + len("pills")


@pytest.mark.parametrize("folds", [None, make_folds(EXAMPLES, 3)])
@pytest.mark.parametrize("model", ["ppm", "ctw", "dmc"])
def test_a_message_is_explained_as_it_was_scored(model, folds):
    trial = Trial(DEFAULT._replace(model=model), folds, noise=0.1)
    result = evaluate(EXAMPLES, trial)
    assert explain_as_scored(EXAMPLES, trial, 30).score == pytest.approx(result.scores[30])
    assert result.area_above().value < 0.05


def test_a_message_never_helps_to_score_itself():
    draw = random.Random(0)
    noise = [(Message(b"", draw.randbytes(50).hex().encode()), label) for _, label in EXAMPLES * 3]
    assert evaluate(noise, Trial(DEFAULT)).area_above().value > 0.3
    twice = noise * 2
    assert evaluate(twice, Trial(DEFAULT, make_folds(twice, 5))).area_above().value > 0.3


def test_the_worst_mistake_is_the_mislabelled_message():
    result = evaluate([*EXAMPLES, (example(300)[0], Label.HAM)], Trial(DEFAULT))
    assert result.worst(Label.HAM, 1) == [45]
    assert result.learning_curve()[-1] == (46, result.area_above().value)


def test_a_sweep_changes_one_setting():
    assert sweep(Trial(PUBLISHED), "order", [2]) == [Trial(PUBLISHED._replace(order=2))]
    assert sweep(Trial(PUBLISHED), "noise", [0.2]) == [Trial(PUBLISHED, noise=0.2)]


def test_a_damaged_filter_with_good_checksums_is_refused_or_scores(tmp_path):
    State(*CLASSIFIER, Learned(30, 15)).save(tmp_path / "good")
    good, draw, scored = modelfile.ModelFile(tmp_path / "good"), random.Random(0), 0
    for _ in range(60):
        sections = {name: bytearray(good.section(name)) for name in ("ham", "spam", "weights")}
        settings = good.settings | {"recipe": dict(good.settings["recipe"])}
        section = draw.choice(list(sections.values()))
        for _ in range(50):
            section[draw.randrange(len(section))] = draw.choice([0, 127, 255])
        if draw.random() < 0.5:
            part = draw.choice([settings, settings["recipe"]])
            part[draw.choice(list(part))] = draw.choice([None, -1, 10**30, "x", [], 1.5, True])
        modelfile.save(tmp_path / "bad", KIND, VERSION, settings, sections)
        with suppress(InputError):
            assert math.isfinite(
                State.load(tmp_path / "bad").classifier.explain(example(0)[0]).score
            )
            scored += 1
    assert 20 < scored < 60
