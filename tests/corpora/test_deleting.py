from compressweb.corpora.models import Corpus
from compressweb.explore.models import Sample
from tests.labelling.people import start_project
from tests.support.site import stored_files


def test_a_corpus_stays_whole_until_its_labelling_project_is_gone(owner, api_client, corpus, work):
    project = start_project(owner, corpus, name="Topics")
    work()
    files, url = set(stored_files()), f"/corpora/{corpus.pk}/delete/"
    assert "has labelling projects (Topics)" in owner.post(url, follow=True).text
    refusal = api_client().delete(f"/api/corpora/{corpus.pk}")
    assert (refusal.status_code, "(Topics)" in refusal.text) == (400, True)
    assert (set(stored_files()), Sample.objects.count()) == (files, 1)

    owner.post(f"{project.get_absolute_url()}delete/")
    owner.post(url)
    assert (Corpus.objects.count(), stored_files()) == (0, [])
