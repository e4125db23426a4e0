import pytest
from sklearn.metrics import roc_auc_score

from compressweb.spam import starter
from compressweb.spam.decoding import decode
from compressweb.spam.models import SpamEvaluation, StoredFilter
from engine.spam import evaluation as engine
from engine.spam.message import Label
from engine.spam.recipe import DEFAULT, PUBLISHED
from tests.spam.examples import archive, box, evaluate, train
from tests.support.mail import lessons, mail
from tests.support.site import as_shown, stored_files

MAIL = [*lessons(15), (mail("spam", 77), "ham")]  # the last is a mistake that no filter avoids
EXAMPLES = [(decode(message), Label(label)) for message, label in MAIL]


def trec(folder=lambda number: "data"):
    files = {f"{folder(number)}/{number}": message for number, (message, _) in enumerate(MAIL)}
    index = "".join(f"{label} {name}\n" for name, (_, label) in zip(files, MAIL, strict=True))
    return {"labelled": archive(files | {"index": index})}


def test_the_online_protocol_runs_a_child_for_each_method(owner, work):
    found = evaluate(owner, work, trec())
    assert found.job.children.count() == 2
    assert not found.shuffled
    page = owner.get(found.get_absolute_url())
    for outcome, recipe in zip(page.context["results"].outcomes, (DEFAULT, PUBLISHED), strict=True):
        whole = engine.evaluate(EXAMPLES, engine.Trial(recipe))
        assert outcome.evaluation.scores == whole.scores
        assert outcome.area.value == pytest.approx(1 - roc_auc_score(whole.is_spam, whole.scores))
    assert len(page.context["learning"].traces) == 2


@pytest.mark.parametrize("given", [False, True])
def test_folds_fan_out_and_add_up_to_the_whole(owner, work, given):
    files = trec(lambda number: f"part{number % 3 + 1}") if given else trec()
    found = evaluate(owner, work, files, protocol="folds", folds=4, methods="default", seed=5)
    folds = [n % 3 for n in range(len(MAIL))] if given else engine.make_folds(EXAMPLES, 4, 5)
    assert found.job.children.count() == found.folds == (3 if given else 4)
    whole = engine.evaluate(EXAMPLES, engine.Trial(DEFAULT, folds))
    assert found.results().outcomes[0].evaluation == whole


def test_the_worst_mistake_opens_as_it_was_scored(owner, work):
    found = evaluate(owner, work, trec(), methods="default")
    worst = dict(owner.get(found.get_absolute_url()).context["worst"])["ham"][0]
    assert (worst.name, worst.verdict) == ("data/30", "spam")
    url = f"{found.get_absolute_url()}0/{worst.number}/"
    assert "shown" not in owner.get(url).context
    owner.post(url)
    work()
    assert owner.get(url).context["shown"].heatmap.total == pytest.approx(worst.score)


@pytest.mark.parametrize(
    ("vary", "values", "names"),
    [
        ("order", "4 2", ["order 2", "order 4"]),
        ("length", "20, 1000", ["20 bytes", "1,000 bytes"]),
        ("noise", "0%; 90%", ["0% noise", "90% noise"]),
        ("adaptive", "", ["adaptive", "static"]),
        ("model", "", ["PPM", "CTW", "DMC"]),
    ],
)
def test_a_sweep_reuses_the_mail_of_a_deleted_evaluation(owner, work, vary, values, names):
    url = evaluate(owner, work, trec(), methods="default").get_absolute_url()
    plan = owner.get(f"{url}again/", {"methods": "published", "vary": vary}).context["plan"]
    swept = owner.post(f"{url}again/", as_shown(plan, values=values)).url
    owner.post(f"{url}delete/")
    work()
    page = owner.get(swept).context
    outcomes = page["results"].outcomes
    assert [each.variant.name for each in outcomes] == [f"Published, {name}" for name in names]
    assert len({tuple(each.evaluation.scores) for each in outcomes}) == len(names)
    assert len(page["sweep"].traces[0]["x"]) == len(names)
    owner.post(f"{swept}delete/")
    assert not stored_files()


def test_mail_that_comes_sorted_by_class_is_shuffled(owner, work):
    found = evaluate(owner, work)
    assert 0 < sum(found.results().is_spam[:12]) < 12
    assert "so it was shuffled" in owner.get(found.get_absolute_url()).text


def test_bad_input_names_its_cause(owner, work):
    assert evaluate(owner, work, vary="order", values="9") is None
    failed = evaluate(owner, work, {"spam": box("spam")})
    assert "there is no ham" in owner.get(failed.get_absolute_url()).text
    assert not stored_files()


def test_a_threshold_is_saved_only_to_a_filter_on_the_same_scale(owner, work):
    alike, unlike = train(owner, work), train(owner, work, "Other", "published")
    url = evaluate(owner, work).get_absolute_url()
    for stored in alike, unlike:
        owner.post(url, {"trial": 0, "threshold": 7.5, "filter": stored.pk})
    assert (alike.filter.threshold, unlike.filter.threshold) == (7.5, pytest.approx(0.5))
    owner.post(f"{alike.get_absolute_url()}threshold/")
    assert alike.filter.state.threshold is None


def test_the_starter_has_a_curve_whose_threshold_goes_to_ones_own_copy(owner):
    held_out, url = starter.held_out(), "/spam/starter/accuracy/"
    pairs = list(zip(held_out.scores, held_out.is_spam, strict=True))
    lost = sum(score >= 1.5 and not spam for score, spam in pairs)
    assert f"<b>{lost} of 4,150</b> good messages lost" in owner.get(url, {"threshold": 1.5}).text
    assert not SpamEvaluation.objects.exists()
    owner.post(url, {"trial": 0, "threshold": 1.5, "filter": ""})
    assert StoredFilter.objects.get().filter.threshold == 1.5 != starter.starter().threshold
