from compressweb.categories.models import Application, StoredCategoriser
from tests.support.site import as_shown
from tests.support.texts import SECRET


def train(owner, work, corpus, **choices):
    url = f"/corpora/{corpus.pk}/categorisers/"
    owner.post(url, as_shown(owner.get(url).context["form"], **choices))
    work()
    return StoredCategoriser.objects.get(corpus=corpus)


def apply(owner, work, stored, corpus):
    owner.post(f"/categorisers/{stored.pk}/use/", {"corpus": corpus.pk})
    work()
    return Application.objects.get(corpus=corpus)


def build(request):
    owner, work = request.getfixturevalue("owner"), request.getfixturevalue("work")
    corpus = request.getfixturevalue("make_corpus")(name=f"{SECRET} labelled")
    stored = train(owner, work, corpus)
    return {
        "categoriser": stored.pk,
        "column": 0,
        "application": apply(owner, work, stored, corpus).pk,
        "api:train_categoriser": {"data": {}},
        "api:categorise_text": {"data": {"text": "wheat"}},
        "api:apply_categoriser": {"data": {"corpus": str(corpus.pk)}},
    }
