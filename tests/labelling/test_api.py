from uuid import uuid4

from tests.labelling.people import topic_of
from tests.support.texts import TOPICS


def test_from_a_corpus_to_predictions(api_client, corpus, work):
    client = api_client()

    def post(path, **body):
        return client.post(f"/api/{path}", body, "application/json")

    assert "from 2 to" in post(f"corpora/{corpus.pk}/projects", labels=["a, b"]).json()["detail"]
    project = post(f"corpora/{corpus.pk}/projects", labels=list(TOPICS)).json()
    path, ids = f"projects/{project['id']}", {x["name"]: x["id"] for x in project["labels"]}
    work()
    numbers = [question["number"] for question in post(f"{path}/questions").json()["questions"]]
    answers = [{"token": str(uuid4()), "number": n, "label": ids[topic_of(n)]} for n in numbers]
    assert post(f"{path}/questions", answers=answers).json()["labelled"] == 12
    assert post(f"{path}/labels", renamed={ids["space"]: "cosmos"}).status_code == 200
    assert post(f"{path}/settlements", number=numbers[0], label=0).status_code == 400
    post(f"{path}/predictions")
    work()
    progress = client.get(f"/api/{path}/progress").json()
    assert (progress["current"], progress["checks"], progress["verdict"]) == (True, 2, "too early")
    (row,) = client.get(f"/api/{path}/results/predictions?offset=2&limit=1").json()
    assert (row["id"], row["predicted"]) == ("a2", "cosmos")

    job = post(f"corpora/{corpus.pk}/simulations", budget=4, repeats=1, target="space").json()
    work()
    curves = client.get(f"/api/simulations/{job['subject']}").json()["curves"]
    assert [len(curve["accuracies"]) for curve in curves] == [4] * 5
