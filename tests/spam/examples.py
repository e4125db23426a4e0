import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from compressweb.spam import lessons
from compressweb.spam.models import Mailbox, SpamEvaluation, StoredFilter
from tests.support.mail import mail, mbox
from tests.support.site import as_shown
from tests.support.texts import SECRET


def box(label, count=12, start=0, name=None):
    content = mbox(mail(label, number) for number in range(start, start + count))
    return SimpleUploadedFile(name or f"{label}.mbox", content)


def archive(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return SimpleUploadedFile("mail.zip", content.getvalue())


def train(client, work, name="Mine", preset="default", **files):
    files = files or {"spam": box("spam"), "ham": box("ham")}
    client.post("/spam/filters/", {"name": name, "preset": preset, **files})
    work()
    return StoredFilter.objects.get(name=name)


def score(client, work, filter_url, *files):
    client.post(f"{filter_url}mailboxes/", {"mail": files})
    work()
    return Mailbox.objects.first()


def evaluate(client, work, files=None, **choices):
    plan = as_shown(client.get("/spam/evaluations/").context["plan"], **choices)
    client.post("/spam/evaluations/", plan | (files or {"spam": box("spam"), "ham": box("ham")}))
    work()
    return SpamEvaluation.objects.first()


def build(request):
    owner, work = request.getfixturevalue("owner"), request.getfixturevalue("work")
    stored = train(owner, work, SECRET)
    secret = {"spam": box("spam", name=f"{SECRET}.mbox"), "ham": box("ham")}

    def upload(field):
        return {"data": {field: box("spam")}, "content_type": MULTIPART_CONTENT}

    return {
        "spam_filter": stored.pk,
        "lesson": next(iter(lessons.taught(stored.log_path))).key,
        "mailbox": score(owner, work, stored.get_absolute_url(), box("ham", name=SECRET)).pk,
        "spam_evaluation": evaluate(owner, work, secret).pk,
        "trial": 0,
        "message": 0,
        "api:score_mail": {"data": {"text": "cheap"}},
        "api:set_spam_threshold": {"data": {"threshold": 1}},
        "api:teach_spam_filter": {"data": {"text": "cheap", "label": "spam"}},
        "api:correct_taught_mail": {"data": {"label": "spam"}},
        "api:train_spam_filter": upload("spam"),
        "api:score_mailbox": upload("mail"),
    }
