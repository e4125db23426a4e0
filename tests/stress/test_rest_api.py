import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from compressweb.stress.models import Lexicon
from tests.support.lexicons import lexicon_table

MODELS = "/api/stress/models"


def mark(client, url, text):
    return client.post(f"{url}/mark", {"text": text}, content_type="application/json")


def train(client, table, **settings):
    return client.post(MODELS, {"files": SimpleUploadedFile("a.tsv", table.encode()), **settings})


def test_each_word_comes_with_its_place_and_alternatives(api_client):
    answer = mark(api_client("owner"), "/api/stress", "😀 Miza je v hišì.").json()
    assert answer["text"] == "😀 Míza je v hišì."
    guessed, typed = answer["words"]
    assert [(w["start"], w["source"]) for w in answer["words"]] == [(2, "guessed"), (12, "typed")]
    assert guessed["alternatives"][0] == {"stressed": "Míza", "probability": guessed["probability"]}
    assert sum(each["probability"] for each in guessed["alternatives"]) == pytest.approx(1)
    assert typed["alternatives"][0]["stressed"] == "híši"


def test_a_lexicon_is_trained_listed_and_used(api_client, work):
    client = api_client("owner")
    table = lexicon_table(30) + "bapida\tbápida/bapída\tbapid\nmiza\tmiza\tmiza\n"
    job = train(client, table, preset="published", order=3).json()
    url = f"{MODELS}/{job['subject']}"
    assert "not been trained" in mark(client, url, "bapida").json()["detail"]
    work()
    (listed,) = client.get(MODELS).json()
    assert listed["words"] == 122
    assert listed["word_accuracy"] > 0.5
    assert "line 123" in listed["problems"][0]
    method = Lexicon.objects.get().method
    assert (method["preset"], method["order"], method["switching"]) == ("published", 3, True)
    (word,) = mark(client, url, "bapida da").json()["words"]
    assert (word["source"], word["is_doubtful"]) == ("known", True)
    assert {each["stressed"] for each in word["alternatives"]} == {"bápida", "bapída"}
    other = api_client("other")
    assert other.get(MODELS).json() == []
    assert mark(other, url, "bapida").status_code == 404


def test_settings_are_optional_and_a_bad_one_is_named(api_client):
    client = api_client("owner")
    assert train(client, "míza", order=99).json()["detail"].startswith("order:")
    assert not Lexicon.objects.exists()
    assert train(client, "míza").status_code == 200
