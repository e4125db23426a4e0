import pytest

from compressweb.groups.models import Grouping
from tests.support.site import as_shown


@pytest.fixture
def make_grouping(owner, work):
    def make(corpus, **choices):
        url = f"/corpora/{corpus.pk}/groupings/new/"
        owner.post(url, as_shown(owner.get(url).context["form"], **{"k": 4} | choices))
        work()
        return Grouping.objects.filter(corpus=corpus).first()

    return make


@pytest.fixture
def grouping(make_grouping, corpus):
    return make_grouping(corpus)
