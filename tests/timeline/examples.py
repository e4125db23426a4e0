from compressweb.timeline import jobs
from compressweb.timeline.models import Story, Timeline
from tests.support.texts import SECRET


def build(request):
    corpus = request.getfixturevalue("make_corpus")(name=f"{SECRET} dated")
    jobs.start(timeline := Timeline(owner=corpus.owner, corpus=corpus, revision=1, wanted=1))
    request.getfixturevalue("work")()
    return {
        "timeline": timeline.pk,
        "story": Story.objects.first().number,
        "api:start_timeline": {"data": {}},
    }
