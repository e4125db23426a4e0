from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from compressweb.corpora.models import Upload
from tests.support.site import as_shown
from tests.support.texts import SECRET, articles, as_csv, finely_labelled


def build(request, size):
    owner, work = request.getfixturevalue("owner"), request.getfixturevalue("work")
    corpus = request.getfixturevalue("make_corpus")(finely_labelled(8 * size, size), SECRET)
    for number in range(1, size):
        more = SimpleUploadedFile("more.txt", f"Addition {number}".encode())
        job = owner.post(f"/corpora/{corpus.pk}/add/", {"upload": more}).url
        work()
        preview = owner.get(job, follow=True)
        owner.post(preview.request["PATH_INFO"], as_shown(preview.context["form"]))
        work()
    for _ in range(size):
        request.getfixturevalue("upload")(as_csv(articles(4 * size)), f"{SECRET}.csv")
    upload = Upload.objects.filter(name=f"{SECRET}.csv").latest("created")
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
