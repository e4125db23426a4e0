"""The link on a result that is out of date leads to a form with the same choices."""

import pytest
from django.urls import reverse

from compressweb.categories.models import StoredCategoriser
from compressweb.explore.models import Sample
from compressweb.groups.models import Grouping
from compressweb.timeline.models import Timeline
from tests.support.site import as_shown

SHARED = {"preset": "published", "seed": 7, "q": "wheat"}
CASES = [
    ("explore", Sample, {"count": 3, "exact": True}),
    ("explore", Sample, {"count": 3, "exact": False}),
    ("timeline", Timeline, {"by": "week", "count": 2}),
    ("groups", Grouping, {"k": 3, "seeding": "k-means++"}),
    ("categories", StoredCategoriser, {"name": "A & B", "order": 0, "adaptive": False}),
    ("categories", StoredCategoriser, {"largest": 2, "adaptive": True, "feature_cutoff": False}),
]


@pytest.mark.parametrize(("app", "model", "choices"), CASES)
def test_every_choice_is_kept(owner, corpus, app, model, choices):
    url = reverse(f"{app}:new", args=[corpus.pk])
    page = owner.post(url, as_shown(owner.get(url).context["form"], **SHARED, **choices))
    assert page.status_code == 302
    run = model.objects.get(seed=7)
    shown = owner.get(f"{url}?{run.form_query()}").context["form"]
    again = type(shown)(owner.user, corpus, as_shown(shown))
    assert again.is_valid()
    assert {name: again.cleaned_data[name] for name in SHARED | choices} == SHARED | choices
