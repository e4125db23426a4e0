from tests.support.news import news
from tests.support.texts import as_csv


def test_each_period_is_printed_with_its_stories(command, tmp_path):
    rows = [*news(), {"id": "x", "text": "lava", "date": "", "label": ""}]
    (file := tmp_path / "news.csv").write_bytes(as_csv(rows))
    outcome = command("timeline", file, "--by", "month", "-n", 1, "--json")
    labels = {row["id"]: row["label"] for row in rows}
    found = {record["period"]: labels[record["id"]] for record in outcome.records}
    assert (found["2020-02-01"], found["2020-06-01"], len(found)) == ("volcano", "chess", 6)
    assert "no date: 1" in outcome.errors
    assert "2020-01-01 (no past)" in command("timeline", file, "--by", "month").output


def test_a_file_without_dates_is_refused_in_one_line(command, tmp_path):
    (file := tmp_path / "news.csv").write_bytes(as_csv([{"text": row["text"]} for row in news()]))
    outcome = command("timeline", file)
    assert (outcome.status, outcome.errors.count("\n")) == (1, 1)
    assert "--date" in outcome.errors
