import pytest

from tests.support.texts import TOPICS, articles, as_csv


@pytest.fixture
def corpus(tmp_path):
    (path := tmp_path / "corpus.csv").write_bytes(as_csv(articles()))
    return path


def topic(record):
    return list(TOPICS)[int(record["id"][1:]) % len(TOPICS)]


def test_four_picks_cover_four_topics(command, corpus):
    records = command("sample", corpus, "-n", 4, "--json").records
    assert set(map(topic, records)) == set(TOPICS)
    for record in records:
        assert record["gain"] > 0
        assert set(" ".join(record["keywords"]).split()) <= set(TOPICS[topic(record)].split())


def test_the_table_shows_the_same_picks(command, corpus):
    options = ["sample", corpus, "-n", 3, "--exact", "--preset", "published"]
    ids = [record["id"] for record in command(*options, "--json").records]
    assert [line.split()[0] for line in command(*options).output.splitlines()] == ["id", *ids]


def test_a_corpus_as_its_own_background_has_nothing_new(command, corpus):
    result = command("sample", corpus, "--background", corpus)
    assert result.output == ""
    assert "Nothing is new" in result.errors


def test_a_background_leaves_what_is_new(command, corpus, tmp_path):
    known = [row for row in articles(seed=1) if row["label"] != "space"]
    (background := tmp_path / "known.csv").write_bytes(as_csv(known))
    (record,) = command("sample", corpus, "-n", 1, "--background", background, "--json").records
    assert topic(record) == "space"


def test_what_was_left_out_is_said(command, tmp_path):
    (path := tmp_path / "a.csv").write_text("id,text\n1,wheat fell\n2,...\n3,wheat fell\n4,oil\n")
    outcome = command("sample", path, "-n", 5, "--json")
    assert sorted(record["id"] for record in outcome.records) == ["1", "4"]
    assert "1 empty, 1 copied" in outcome.errors
    assert "after 2 of 5 picks" in outcome.errors


def test_a_corpus_over_the_budget_is_sampled_from_a_subset(command, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(as_csv(articles(1000)))
    outcome = command("sample", path, "-n", 4, "--memory", 1, "--json")
    assert "of 1,000 documents" in outcome.errors
    assert set(map(topic, outcome.records)) == set(TOPICS)


def test_a_corpus_without_words_is_refused_in_one_line(command, tmp_path):
    (path := tmp_path / "a.csv").write_text("text\n...\n!!\n")
    outcome = command("sample", path)
    assert (outcome.status, outcome.errors.count("\n")) == (1, 1)
    assert "nothing to sample" in outcome.errors
