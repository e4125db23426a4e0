from compressweb.explore import sampling
from compressweb.explore.models import Sample
from tests.support.texts import SECRET, articles


def build(request, size):
    corpus = request.getfixturevalue("make_corpus")(articles(8 * size), f"{SECRET} sampled")
    for _ in range(1, size):
        sampling.start(Sample(owner=corpus.owner, corpus=corpus, revision=1))
    request.getfixturevalue("work")()
    return {
        "sample": Sample.objects.filter(corpus=corpus).latest("created").pk,
        "rank": 1,
        "api:start_sample": {"data": {}},
    }
