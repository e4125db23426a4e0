from compressweb.categories.models import Application, StoredCategoriser
from tests.support.site import as_shown
from tests.support.texts import SECRET, finely_labelled


def train(owner, work, corpus, **choices):
    url = f"/corpora/{corpus.pk}/categorisers/"
    owner.post(url, as_shown(owner.get(url).context["form"], **choices))
    work()
    return StoredCategoriser.objects.filter(corpus=corpus).latest("created")


def apply(owner, work, stored, corpus):
    owner.post(f"/categorisers/{stored.pk}/use/", {"corpus": corpus.pk})
    work()
    return Application.objects.filter(corpus=corpus).latest("created")


def build(request, size):
    owner, work = request.getfixturevalue("owner"), request.getfixturevalue("work")
    corpus = request.getfixturevalue("make_corpus")(
        finely_labelled(24 * size, size + 1), f"{SECRET} labelled"
    )
    stored = [train(owner, work, corpus) for _ in range(size)][-1]
    applications = [apply(owner, work, stored, corpus) for _ in range(size)]
    return {
        "categoriser": stored.pk,
        "column": 0,
        "application": applications[-1].pk,
        "api:train_categoriser": {"data": {}},
        "api:categorise_text": {"data": {"text": "wheat"}},
        "api:apply_categoriser": {"data": {"corpus": str(corpus.pk)}},
    }
