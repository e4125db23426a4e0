import pytest

from tests.support.texts import articles, as_csv

TEST = articles(100, seed=1, length=6)


@pytest.fixture
def simulate(command, tmp_path):
    def run(*options, pool=None, test=TEST):
        (tmp_path / "pool.csv").write_bytes(as_csv(pool or articles(80, length=14)))
        (tmp_path / "test.csv").write_bytes(as_csv(test))
        files = tmp_path / "pool.csv", "--test", tmp_path / "test.csv"
        return command("label", "simulate", *files, *options)

    return run


@pytest.mark.parametrize("options", [[], ["--preset", "published"], ["--strategy", "random"]])
def test_the_model_predicts_as_well_as_was_printed(simulate, command, tmp_path, options):
    model = tmp_path / "model"
    steps = simulate("--budget", 15, "--json", "--model", model, *options).records
    assert [step["labelled"] for step in steps] == [*range(1, 16)]
    found = command("classify", "predict", tmp_path / "test.csv", "--model", model, "--json")
    right = [p["labels"] == [row["label"]] for p, row in zip(found.records, TEST, strict=True)]
    assert sum(right) / 100 == pytest.approx(steps[-1]["accuracy"], abs=0.021)
    assert steps[0]["accuracy"] == 0.25 < 0.5 < steps[-1]["accuracy"]


def test_test_labels_steer_nothing_and_may_differ_in_case(simulate):
    def run(test):
        steps = simulate("--budget", 12, "--json", test=test).records
        return [step["id"] for step in steps], steps[-1]["accuracy"]

    assert run([row | {"label": row["label"].upper()} for row in TEST]) == run(TEST)
    assert run([row | {"label": "space"} for row in TEST])[0] == run(TEST)[0]


def test_one_label_against_the_rest(simulate):
    outcome = simulate("--budget", 500, "--target", "Space", "--json")
    assert {step["label"] for step in outcome.records} == {"space", "not space"}
    assert "ran out after 80" in outcome.errors


@pytest.mark.parametrize(
    ("options", "pool", "cause"),
    [
        (["--target", "sport"], None, "has the label “sport”"),
        ([], [{"text": "wheat and barley"}], "--label"),
        ([], articles()[::4], "two different labels"),
    ],
)
def test_bad_input_is_one_line(simulate, options, pool, cause):
    outcome = simulate("--budget", 5, *options, pool=pool)
    assert (outcome.status, outcome.errors.count("\n")) == (1, 1)
    assert cause in outcome.errors
