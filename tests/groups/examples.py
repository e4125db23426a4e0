from compressweb.groups import grouping as sorting
from compressweb.groups.models import Grouping
from tests.support.texts import SECRET


def build(request):
    corpus = request.getfixturevalue("make_corpus")(name=f"{SECRET} grouped")
    grouping = Grouping(owner=corpus.owner, corpus=corpus, revision=1, wanted=4)
    sorting.start(grouping)
    request.getfixturevalue("work")()
    sorting.rename(grouping.groups.first(), SECRET)
    return {
        "grouping": grouping.pk,
        "position": 1,
        "api:start_grouping": {"data": {}},
        "api:rename_group": {"data": {"name": "x"}},
    }
