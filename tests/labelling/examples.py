from uuid import uuid4

from compressweb.labelling.models import Comparison
from tests.labelling.people import Labeller, guest, start_project
from tests.support.texts import SECRET, TOPICS, articles


def build(request, size):
    owner, work = request.getfixturevalue("owner"), request.getfixturevalue("work")
    corpus = request.getfixturevalue("make_corpus")(articles(40 * size), f"{SECRET} to label")
    labels = "\n".join([*TOPICS, *(f"other {number}" for number in range(1, size))])
    simulation = {"budget": 3, "repeats": 1, "classifier": "svm", "seed": 0}
    for _ in range(size):
        project = start_project(owner, corpus, labels=labels, overlap=50)
        owner.post(f"/corpora/{corpus.pk}/labelling/", simulation)
    Labeller(owner, project).label(20 * size)
    for number in range(size):  # who disagree with the owner
        colleague = guest(request.getfixturevalue("sign_in"), project, f"guest {number} of {size}")
        colleague.label(4 * size, "space")
    work()
    return {
        "project": project.pk,
        "table": "labels",
        "comparison": Comparison.objects.latest("created").pk,
        "api:create_project": {"data": {}},
        "api:name_labels": {"data": {}},
        "api:answer_and_ask": {"data": {}},
        "api:add_example": {"data": {"token": str(uuid4()), "number": 0}},
        "api:settle_document": {"data": {"number": 0, "label": None}},
        "api:start_simulation": {"data": {}},
    }
