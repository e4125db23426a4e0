import json

import pytest

from compressweb.readers import json_files


@pytest.mark.parametrize(("name", "form"), [("a.jsonl", "{}\n{}\n"), ("a.json", "[{},{}]")])
def test_ids_past_64_bits_stay_distinct(load, name, form):
    ids = [10**22, 10**22 + 1]
    documents, _ = load(name, form.format(*(json.dumps({"id": n, "text": "Rye"}) for n in ids)))
    assert [document.id for document in documents] == list(map(str, ids))


def test_a_map_from_ids_to_texts_is_a_document_each(load):
    documents, _ = load("a.json", '{"d1": "Wheat rose", "d2": "Rates fell"}')
    assert [(d.id, d.text) for d in documents] == [("d1", "Wheat rose"), ("d2", "Rates fell")]


@pytest.mark.parametrize("read_whole", [0, 10**6])
def test_a_second_list_of_records_is_not_left_out_in_silence(load, monkeypatch, read_whole):
    monkeypatch.setattr(json_files, "_LARGEST_READ_WHOLE", read_whole)
    posts = [{"text": "Wheat rose. " * 9, "likes": [{"by": "Ana"}]}]
    documents, (problem,) = load(
        "a.json", json.dumps({"posts": posts, "replies": [{"body": "No"}]})
    )
    assert (len(documents), "'replies' was left out" in problem.reason) == (1, True)


def test_a_text_that_starts_with_a_brace_is_not_json(load):
    assert load("a.txt", '{"Sic" he wrote} and went on')[0][0].text.endswith("went on")
