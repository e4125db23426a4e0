import json

from django.core.files.uploadedfile import SimpleUploadedFile

from compressweb.corpora.models import Corpus

RECORDS = [
    {"id": "007", "title": "=1+1", "body": " a\u2028b\n", "tags": ["x; y", "z"], "n": None},
    {"id": "7", "body": "čaj", "date": "1790-01-08T10:00", "by": {"name": "N", "age": [1.5]}},
    {"id": "8", "body": ""},
]


def import_lines(client, work, content):
    files = {"files": SimpleUploadedFile("a.jsonl", content)}
    upload = client.post("/api/uploads", files).json()["id"]
    work()
    job = client.post(f"/api/uploads/{upload}/import", {}, "application/json").json()["id"]
    work()
    return Corpus.objects.get(pk=client.get(f"/api/jobs/{job}").json()["subject"])


def test_an_export_imports_again_unchanged(api_client, work):
    client = api_client()
    first = import_lines(client, work, "\n".join(map(json.dumps, RECORDS)).encode())
    export = client.get(f"/api/corpora/{first.pk}/export", {"format": "jsonl"}).getvalue()
    second = import_lines(client, work, export)
    assert list(second.store().documents()) == list(first.store().documents())
    found = client.get(f"/api/corpora/{second.pk}/documents", {"q": "ČAJ"}).json()
    assert (found["count"], found["documents"][0]["extra"]["by.age"]) == (1, [1.5])
