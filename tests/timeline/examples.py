from compressweb.timeline import jobs
from compressweb.timeline.models import Story, Timeline
from tests.support.texts import SECRET, articles


def build(request, size):
    corpus = request.getfixturevalue("make_corpus")(articles(20 * size), f"{SECRET} dated")
    for _ in range(size):
        timeline = Timeline(owner=corpus.owner, corpus=corpus, revision=1, by="week", wanted=size)
        jobs.start(timeline)
    request.getfixturevalue("work")()
    return {
        "timeline": timeline.pk,
        "story": Story.objects.filter(period__timeline=timeline).first().number,
        "api:start_timeline": {"data": {}},
    }
