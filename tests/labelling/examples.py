from uuid import uuid4

from compressweb.labelling.models import Comparison
from tests.labelling.people import Labeller, start_project
from tests.support.texts import SECRET


def build(request):
    owner, work = request.getfixturevalue("owner"), request.getfixturevalue("work")
    corpus = request.getfixturevalue("make_corpus")(name=f"{SECRET} to label")
    project = start_project(owner, corpus)
    Labeller(owner, project).label(60)
    simulation = {"budget": 3, "repeats": 1, "classifier": "svm", "seed": 0}
    owner.post(f"/corpora/{corpus.pk}/labelling/", simulation)
    work()
    return {
        "project": project.pk,
        "table": "labels",
        "comparison": Comparison.objects.get().pk,
        "api:create_project": {"data": {}},
        "api:name_labels": {"data": {}},
        "api:answer_and_ask": {"data": {}},
        "api:add_example": {"data": {"token": str(uuid4()), "number": 0}},
        "api:settle_document": {"data": {"number": 0, "label": None}},
        "api:start_simulation": {"data": {}},
    }
