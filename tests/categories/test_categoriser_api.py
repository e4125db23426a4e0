from compressweb import TextClassifier

JSON = {"content_type": "application/json"}


def test_from_training_to_predictions_the_file_and_deleting(api_client, corpus, work, tmp_path):
    client = api_client()
    job = client.post(f"/api/corpora/{corpus.pk}/categorisers", {}, **JSON).json()
    url = f"/api/categorisers/{job['subject']}"
    assert "has not finished" in client.get(f"{url}/file").text
    work()
    assert [each["test"] for each in client.get(f"{url}/report").json()["categories"]] == [3] * 4
    why = client.post(f"{url}/categorise", {"text": "rocket orbit comet"}, **JSON).json()
    assert why["category"] == "space"

    job = client.post(f"{url}/predictions", {"corpus": str(corpus.pk)}, **JSON).json()
    work()
    predictions = f"/api/predictions/{job['subject']}"
    [found] = client.get(predictions, {"offset": 2, "limit": 1}).json()
    assert (found["id"], found["labels"]) == ("a2", ["space"])

    (path := tmp_path / "a.cwm").write_bytes(client.get(f"{url}/file").getvalue())
    assert list(TextClassifier.load(path).predict(["rocket orbit comet"])) == ["space"]
    assert client.delete(url).status_code == 204
    assert client.get(predictions).status_code == 404
