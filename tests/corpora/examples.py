from compressweb.corpora.models import Upload
from tests.support.texts import SECRET, articles, as_csv


def build(request):
    corpus = request.getfixturevalue("make_corpus")(name=SECRET)
    request.getfixturevalue("upload")(as_csv(articles()), f"{SECRET}.csv")
    upload = Upload.objects.get(name=f"{SECRET}.csv")
    return {
        "corpus": corpus.pk,
        "number": 0,
        "revision": 1,
        "upload": upload.pk,
        "job": upload.job_id,
    }
