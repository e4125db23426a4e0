from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from compressweb.corpora.models import Upload
from tests.support.texts import SECRET, articles, as_csv


def build(request):
    corpus = request.getfixturevalue("make_corpus")(name=SECRET)
    request.getfixturevalue("upload")(as_csv(articles()), f"{SECRET}.csv")
    upload = Upload.objects.get(name=f"{SECRET}.csv")
    files = {
        "data": {"files": SimpleUploadedFile("a.txt", b"a")},
        "content_type": MULTIPART_CONTENT,
    }
    return {"api:upload_more": files, "api:import_upload": {"data": {}}} | {
        "corpus": corpus.pk,
        "number": 0,
        "revision": 1,
        "upload": upload.pk,
        "job": upload.job_id,
    }
