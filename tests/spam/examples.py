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
    return StoredFilter.objects.filter(name=name).latest("created")


def score(client, work, filter_url, *files):
    client.post(f"{filter_url}mailboxes/", {"mail": files})
    work()
    return Mailbox.objects.first()


def evaluate(client, work, files=None, **choices):
    plan = as_shown(client.get("/spam/evaluations/").context["plan"], **choices)
    client.post("/spam/evaluations/", plan | (files or {"spam": box("spam"), "ham": box("ham")}))
    work()
    return SpamEvaluation.objects.first()


def build(request, size):
    owner, work = request.getfixturevalue("owner"), request.getfixturevalue("work")
    count = 6 * size

    def labelled():
        return {"spam": box("spam", count, name=f"{SECRET}.mbox"), "ham": box("ham", count)}

    stored = [train(owner, work, SECRET, **labelled()) for _ in range(size)][-1]
    url = stored.get_absolute_url()
    for number in range(size):
        if number:
            owner.post(f"{url}train/", {"spam": box("spam", 1, start=count + number)})
        mailbox = score(owner, work, url, box("ham", count, name=SECRET))
        evaluation = evaluate(owner, work, labelled())

    def upload(field):
        return {"data": {field: box("spam")}, "content_type": MULTIPART_CONTENT}

    return {
        "spam_filter": stored.pk,
        "lesson": next(iter(lessons.taught(stored.log_path))).key,
        "mailbox": mailbox.pk,
        "spam_evaluation": evaluation.pk,
        "trial": 0,
        "message": 0,
        "api:score_mail": {"data": {"text": "cheap"}},
        "api:set_spam_threshold": {"data": {"threshold": 1}},
        "api:teach_spam_filter": {"data": {"text": "cheap", "label": "spam"}},
        "api:correct_taught_mail": {"data": {"label": "spam"}},
        "api:train_spam_filter": upload("spam"),
        "api:score_mailbox": upload("mail"),
    }
