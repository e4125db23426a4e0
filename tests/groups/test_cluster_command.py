from tests.support.texts import TOPICS, articles, as_csv


def test_json_gives_each_groups_ids_typical_document_and_keywords(command, tmp_path):
    (path := tmp_path / "news.csv").write_bytes(as_csv(articles()))
    records = command("cluster", path, "-k", 4, "--json").records
    assert [r["ids"] for r in records] == [[f"a{n}" for n in range(i, 60, 4)] for i in range(4)]
    for record, words in zip(records, TOPICS.values(), strict=True):
        assert record["typical"] in record["ids"]
        assert record["keywords"][0] in words


def test_too_few_documents_give_fewer_groups_and_a_note(command, tmp_path):
    (path := tmp_path / "news.csv").write_bytes(as_csv(articles(3)))
    outcome = command("cluster", path, "-k", 5)
    assert (outcome.status, len(outcome.output.splitlines())) == (0, 1 + 3)
    assert "only 3 of 5 groups" in outcome.errors
