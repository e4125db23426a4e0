import pytest

from compressweb.categories.dataset import categories_of, prepare
from compressweb.categories.training import train
from compressweb.readers import Document
from engine.errors import InputError


def labelled(*labels):
    return [
        Document(str(number), "", f"text {number}", None, tuple(filter(None, own.split("|"))))
        for number, own in enumerate(labels)
    ]


def split_as(*values, column="split"):
    made = labelled(*["a"] * len(values))
    for document, value in zip(made, values, strict=True):
        document.extra[column] = value
    return made


def notes(result):
    return {note.topic: note.message for note in result.notes}


def test_labels_that_differ_in_case_or_spaces_are_one_category():
    dataset = prepare(labelled("new york", "New York", "New York", "NEW  YORK|NewYork", "Oslo"))
    assert categories_of(dataset.examples) == ["New York", "Oslo"]
    assert not dataset.multi_label
    assert (
        notes(dataset)["spellings"] == "“new york”, “NEW  YORK”, “NewYork” counted as “New York”."
    )


@pytest.mark.parametrize(
    ("labels", "asked", "kept", "multi_label"),
    [
        (["a", "b", ""], "auto", 2, False),
        (["a", "b", ""], "negative", 3, True),
        (["a|b", "b", ""], "auto", 3, True),
        (["a|b", "b", ""], "skip", 2, True),
        (["a|b", "b", "", "", ""], "auto", 2, True),
        (["a", "", ""], "auto", 3, True),
    ],
)
def test_what_a_row_without_a_label_means(labels, asked, kept, multi_label):
    dataset = prepare(labelled(*labels), unlabelled=asked)
    assert (len(dataset.examples), dataset.multi_label) == (kept, multi_label)
    assert f"{labels.count('')} document" in notes(dataset)["unlabelled"]


@pytest.mark.parametrize(
    ("values", "tested"),
    [
        (["Train", " TEST ", "dev", "unused", None], {0: False, 1: True, 2: False}),
        (["ｔｒａｉｎ", "Validation."], {0: False, 1: True}),
        (["", "test", None], {0: False, 1: True, 2: False}),
        (["north", "south"], {0: False, 1: False}),
    ],
)
def test_a_split_column_is_honoured_however_it_is_spelled(values, tested):
    dataset = prepare(split_as(*values, column="Split"))
    assert {example.position: example.tested for example in dataset.examples} == tested


def test_without_a_split_column_a_seeded_fifth_of_each_category_is_tested(documents):
    dataset = prepare(documents(75))
    first, again, other = (dataset.with_test_part(seed).part(tested=True) for seed in (1, 1, 2))
    assert sorted(min(e.labels) for e in first) == ["farm"] * 5 + ["sea"] * 5 + ["sky"] * 5
    assert first == again != other


def test_only_the_largest_categories_can_be_kept():
    dataset = prepare(labelled("a|c", "a", "a|b", "b", "d"), largest=2)
    assert ["".join(sorted(e.labels)) for e in dataset.examples] == ["a", "a", "ab", "b", ""]


def test_a_lone_example_is_learned_and_reported(documents):
    lone = Document("x", "", "violin sonata", None, ("music",))
    blank = Document("y", "", " ", None, ("farm",))
    trained = train(prepare([*documents(30), lone, blank]).with_test_part(0))
    assert trained.categoriser.explain("violin sonata").shown.category == "music"
    assert "“music”" in notes(trained)["one example"]
    assert notes(trained)["empty"] == "Left out 1 document with no text."


@pytest.mark.parametrize(
    ("labels", "cause"),
    [(["", ""], "No document has a label"), (map(str, range(1001)), "1,001 different labels")],
)
def test_unusable_labels_are_refused(labels, cause):
    with pytest.raises(InputError, match=cause):
        prepare(labelled(*labels))


@pytest.mark.parametrize(("spare", "tested"), [("train", []), ("dev", [2])])
def test_test_rows_whose_labels_are_withheld_are_not_marked_wrong(spare, tested):
    rows = labelled("a|b", "b", "a", "", "")
    for row, split in zip(rows, ["train", "train", spare, "test", "test"], strict=True):
        row.extra["split"] = split
    dataset = prepare(rows)
    assert len(dataset.examples) == 3
    assert [example.position for example in dataset.part(tested=True)] == tested
    assert "2 documents marked for testing, as none has a label" in notes(dataset)["split"]


def test_rows_of_smaller_categories_are_not_called_unlabelled():
    dataset = prepare(labelled("a", "a", "b", "b", "c"), largest=2)
    assert notes(dataset)["unlabelled"] == "Left out 1 document with no label among the largest."
