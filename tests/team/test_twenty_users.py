from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tests.support.server import query
from tests.support.texts import articles, as_csv


def test_twenty_users_label_paste_and_search_during_an_import(team, api):
    users = team.clients(*(f"user{number}" for number in range(20)))
    corpus = api.make_corpus(articles(1000))
    project = api.post(f"corpora/{corpus}/projects", labels=["yes", "no"])
    team.share_with_everyone(corpus, project["id"])
    path = api.upload(as_csv(articles(500, length=200) * 60))
    team.wait_for_rest()

    def use(user):
        answers, rounds = [], 0
        while rounds < 3 or team.job(job)[0] in ("queued", "running"):
            rounds += 1
            reply = user.post(f"projects/{project['id']}/questions", answers=answers)
            assert not reply["refused"]
            number = reply["questions"][0]["number"]
            label = project["labels"][number % 2]["id"]
            answers = [{"token": str(uuid4()), "number": number, "label": label}]
            assert user.post("spam/starter/score", text="Subject: lunch\n\nAt noon?")["verdict"]
            assert user.get(f"corpora/{corpus}/documents", q="wheat", limit=5)["count"] > 200
        return rounds - 1

    job = api.post(path)
    with ThreadPoolExecutor(len(users)) as pool:
        answered = sum(pool.map(use, users))
    assert api.get(f"corpora/{api.finish(job)}")["count"] == 30_000
    assert len(api.get(f"projects/{project['id']}/results/votes", limit=1000)) == min(
        answered, 1000
    )
    assert not query(team.environment, "SELECT error FROM jobs_job WHERE state = 'failed'")
