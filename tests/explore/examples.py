from compressweb.explore.models import Sample
from tests.support.texts import SECRET


def build(request):
    corpus = request.getfixturevalue("make_corpus")(name=f"{SECRET} sampled")
    return {
        "sample": Sample.objects.get(corpus=corpus).pk,
        "rank": 1,
        "api:start_sample": {"data": {}},
    }
