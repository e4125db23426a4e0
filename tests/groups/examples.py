from compressweb.groups import grouping as sorting
from compressweb.groups.models import Grouping
from tests.support.texts import SECRET, finely_labelled


def build(request, size):
    corpus = request.getfixturevalue("make_corpus")(
        finely_labelled(20 * size, size), f"{SECRET} grouped"
    )
    for _ in range(size):
        grouping = Grouping(owner=corpus.owner, corpus=corpus, revision=1, wanted=3 * size)
        sorting.start(grouping)
    request.getfixturevalue("work")()
    sorting.rename(grouping.groups.first(), SECRET)
    return {
        "grouping": grouping.pk,
        "position": 1,
        "api:start_grouping": {"data": {}},
        "api:rename_group": {"data": {"name": "x"}},
    }
