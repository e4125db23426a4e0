import pytest


@pytest.fixture
def labelled(tmp_path, documents):
    path = tmp_path / "labelled.csv"
    path.write_text("\n".join(["Text;Label", *(f"{d.text};{d.labels[0]}" for d in documents(60))]))
    return path


@pytest.mark.parametrize("preset", ["default", "published"])
def test_predictions_carry_the_users_ids(command, labelled, tmp_path, preset):
    model, new = tmp_path / "model", tmp_path / "new.csv"
    new.write_text("id,text\n007,a comet in orbit\nblank,\nx9,the cargo vessel\n")
    trained = command("classify", "train", labelled, "--model", model, "--preset", preset)
    assert trained.output == "Learned 3 categories from 60 documents.\n"
    rows = command("classify", "predict", new, "--model", model, "--json").records
    assert {row["id"]: row["labels"] for row in rows} == {
        "007": ["sky"],
        "blank": [],
        "x9": ["sea"],
    }
    assert sum(rows[0]["scores"].values()) == pytest.approx(1)


def test_evaluate_prints_a_table_or_json(command, labelled):
    table = command("classify", "evaluate", labelled).output
    assert table.splitlines()[1].split()[:4] == ["farm", "16", "4", "100.0"]
    [summary] = command("classify", "evaluate", labelled, "--json").records
    assert (summary["accuracy"], summary["test"]) == (1, 12)
    assert list(summary["baselines"]) == ["Naive Bayes", "Linear SVM"]


@pytest.mark.parametrize(
    ("action", "cause"), [("train", "is not a model"), ("predict", "not a Compressweb model")]
)
def test_the_corpus_given_as_the_model_is_refused_and_kept(command, labelled, action, cause):
    before = labelled.read_bytes()
    outcome = command("classify", action, labelled, "--model", labelled)
    assert outcome.status == 1
    assert cause in outcome.errors
    assert labelled.read_bytes() == before
