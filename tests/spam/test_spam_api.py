import pytest

from tests.spam.examples import box
from tests.support.mail import mail
from tests.support.site import stored_files

JSON = {"content_type": "application/json"}


@pytest.fixture
def api(api_client):
    return api_client()


@pytest.fixture
def url(api, work):
    url = f"/api/spam/filters/{api.post('/api/spam/filters', {'name': 'A'}, **JSON).json()['id']}"
    job = api.post(f"{url}/trainings", {"spam": box("spam"), "ham": box("ham", 10)}).json()
    work()
    assert api.get(f"/api/jobs/{job['id']}").json()["state"] == "done"
    return url


def test_character_scores_add_up_and_unread_ones_are_null(api):
    text = "To: you@example.org\nSubject: 免费 offer\n\nFree money 💰"
    scored = api.post("/api/spam/starter/score", {"text": text}, **JSON).json()
    assert (scored["text"], len(scored["scores"])) == (text, len(text))
    assert scored["scores"][:20] == [None] * 20  # the starter does not read To
    assert scored["bias"] + sum(filter(None, scored["scores"])) == pytest.approx(scored["score"])


def test_a_lesson_is_taught_corrected_and_forgotten(api, url):
    message = {"text": mail("spam", 99).decode()}
    before = api.post(f"{url}/score", message, **JSON).json()
    taught = api.post(f"{url}/lessons", message | {"label": "ham"}, **JSON).json()
    assert taught["after"]["score"] < taught["before"]["score"] == pytest.approx(before["score"])
    assert api.get(f"{url}/lessons?limit=1").json()[0]["key"] == taught["key"]
    lesson = f"{url}/lessons/{taught['key']}"
    assert api.put(lesson, {"label": "spam"}, **JSON).json()["corrected"] == 1
    assert [api.get(url).json()[label] for label in ("ham", "spam")] == [10, 13]
    assert api.delete(lesson).json()["forgotten"] == 1
    assert api.post(f"{url}/score", message, **JSON).json() == before
    assert api.delete(lesson).status_code == 400


def test_verdicts_follow_the_threshold(api, url, work):
    def verdicts():
        job = api.post(f"{url}/mailboxes", {"mail": [box("ham", 1, 50), box("spam", 1, 50)]}).json()
        listing = f"/api/spam/mailboxes/{job['subject']}/verdicts?sort=-score"
        assert api.get(listing).status_code == 400
        work()
        return [each["verdict"] for each in api.get(listing).json()]

    assert verdicts() == ["spam", "ham"]
    assert api.put(f"{url}/threshold", {"threshold": 1e6}, **JSON).json()["threshold"] == 1e6
    assert verdicts() == ["unsure", "ham"]
    assert api.delete(url).status_code == 204
    assert not stored_files()


def test_an_evaluation_takes_the_settings_of_the_page(api, work):
    asked = {"protocol": "folds", "folds": 2, "methods": "published", "vary": "order", "values": 3}
    job = api.post("/api/spam/evaluations", asked | {"spam": box("spam"), "ham": box("ham")}).json()
    work()
    (outcome,) = api.get(f"/api/spam/evaluations/{job['subject']}").json()
    assert (outcome["name"], outcome["one_minus_auc"]["value"]) == ("Published, order 3", 0)
    assert api.post("/api/spam/evaluations", asked).json() == {"detail": "Choose some mail first."}
