import pytest

from compressweb.categories.models import StoredCategoriser
from compressweb.jobs.models import Job
from compressweb.labelling import trainer, training
from compressweb.labelling.answering import name_labels
from compressweb.labelling.models import Comparison, Project
from tests.labelling.people import Labeller, downloaded, start_project, topic_of
from tests.support.site import as_shown
from tests.support.texts import articles


def test_the_worker_chooses_the_questions_and_says_why(me, work):
    def reasons():
        return {question["reason"] for question in me.send()["questions"]} - {"check"}

    assert reasons() == {"random"}
    work()
    assert reasons() == {"typical"}
    me.label(24)
    work()
    assert reasons() == {"boundary"}
    assert Job.objects.filter(task="labelling.learn").count() == 1


def test_an_answer_during_retraining_is_learned_next(me, work, monkeypatch):
    assess, once = trainer.assess, [1]
    monkeypatch.setattr(
        trainer, "assess", lambda *given: (me.label(once.pop() if once else 0), assess(*given))[1]
    )
    work()
    project = Project.objects.get()
    assert project.learned == project.version == 2


def test_held_out_answers_measure_the_model_and_never_teach_it(owner, make_corpus, work):
    project = start_project(owner, make_corpus(articles(200)), held_out=25)
    me = Labeller(owner, project)
    asked = me.label(160)
    checks = [question["number"] for question in asked if question["reason"] == "check"]

    def sureness():
        found = Project.objects.get().model().predict(project.store().contents(checks))
        return found.probabilities.max(axis=1).mean()

    work()
    page = owner.get(f"{me.url}progress/")
    last = page.context["last"]
    assert (len(checks), last.labelled, last.accuracy) == (40, 120, 1)
    assert b"More labels have stopped helping" in page.content
    assert sureness() > 0.95

    me.send(*(me.answer(number, topic_of(number + 1)) for number in checks[:10]))
    work()
    last = owner.get(f"{me.url}progress/").context["last"]
    assert (last.labelled, last.accuracy) == (120, 0.75)
    assert sureness() == pytest.approx(0.75, abs=0.03)


def test_a_guess_is_shown_but_not_for_a_check(owner, me, work):
    me.label(20)
    work()
    for question in me.send()["questions"]:
        page = owner.get(f"{me.url}documents/{question['number']}/guess/")
        guess = page.context["guess"].category if "guess" in page.context else None
        assert guess == (None if question["reason"] == "check" else topic_of(question["number"]))


def test_predictions_and_a_categoriser_come_out(owner, project, me, work):
    work()
    me.send()
    me.label(10)
    owner.post(f"{me.url}results/")
    job = owner.post(f"{me.url}keep/").url
    work()
    rows = downloaded(owner, project, "predictions")
    assert [(row["id"], row["predicted"]) for row in rows] == [
        (row["id"], row["label"]) for row in articles()
    ]
    assert [row["source"] for row in rows].count("person") == 10
    assert owner.get(job, follow=True).status_code == 200
    assert StoredCategoriser.objects.get().model().explain("orbit comet").shown.category == "space"


def test_predictions_never_mix_old_and_new_names(owner, project, me, work, monkeypatch):
    me.label(10)
    owner.post(f"{me.url}results/")
    work()
    form = owner.get(f"{me.url}settings/").context["form"]
    owner.post(f"{me.url}settings/", as_shown(form, guidelines="Read it all."))
    assert "have changed" not in owner.get(f"{me.url}results/").text
    name_labels(project, {me.ids["space"]: "cosmos"}, [])
    assert owner.get(f"{me.url}results/predictions/?format=jsonl").status_code == 404

    def rename_meanwhile(*given, write=training.predictions.write):
        name_labels(project, {me.ids["space"]: "sky"}, [])
        write(*given)

    monkeypatch.setattr(training.predictions, "write", rename_meanwhile)
    for said in (True, False):
        owner.post(f"{me.url}results/")
        work()
        assert ("renamed meanwhile" in owner.get(f"{me.url}results/").text) == said
    names = {row["label"] for row in downloaded(owner, project, "predictions")}
    assert names & {"space", "cosmos", "sky"} == {"sky"}


def test_a_seed_is_not_said_to_come_from_a_person(owner, make_corpus, work):
    rows = [row | {"label": row["label"] * (n < 20)} for n, row in enumerate(articles())]
    project = start_project(owner, make_corpus(rows), seeded=True)
    owner.post(f"{project.get_absolute_url()}results/")
    work()
    sources = [row["source"] for row in downloaded(owner, project, "predictions")]
    assert sources == ["corpus"] * 20 + ["model"] * 40


def test_predicting_without_a_model_names_the_cause(owner, me, work):
    me.label(3, "space")
    assert "<button disabled>Predict" in owner.get(f"{me.url}results/").text
    owner.post(f"{me.url}results/")
    work()
    assert b"two labels need an example" in owner.get(f"{me.url}results/").content


def test_a_simulation_fans_out_and_shows_partial_results(owner, corpus, work):
    wanted = {"budget": 12, "repeats": 3, "classifier": "bayes", "seed": 0}
    url = owner.post(f"/corpora/{corpus.pk}/labelling/", wanted).url
    work(2)
    assert Comparison.objects.get().job.children.count() == 3
    assert [mean.repeats for mean in owner.get(url).context["means"]] == [1] * 5
    work()
    page = owner.get(f"{url}?strategy=default")
    best = page.context["means"][0]
    assert (best.repeats, len(page.context["entries"]), best.accuracies[-1]) == (3, 12, 1)
    assert Comparison.objects.get().job.state == "done"
