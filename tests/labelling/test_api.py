from uuid import uuid4

from compressweb.accounts.invitations import grant
from compressweb.accounts.models import Right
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


def test_a_labeller_s_token_reaches_only_their_own_questions(api_client, sign_in, project, me):
    me.label(3)
    grant(sign_in("ana").user, project.pk, Right.LABEL)
    ana, url = api_client("ana"), f"/api/projects/{project.pk}"
    assert ana.post(f"{url}/questions", {}, "application/json").json()["labelled"] == 0
    for path in ("progress", "results/labels", "results/votes"):
        assert ana.get(f"{url}/{path}").status_code == 404, path
    body = {"token": str(uuid4()), "number": 0, "label": me.ids["space"]}
    for path in ("labels", "examples", "settlements", "predictions", "categorisers"):
        assert ana.post(f"{url}/{path}", body, "application/json").status_code == 404, path
    assert ana.delete(url).status_code == 404
    assert ana.get(f"/api/corpora/{project.corpus_id}/documents").status_code == 404
    assert ana.get(f"/api/jobs/{project.job_id}").status_code == 404
