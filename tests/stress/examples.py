from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from compressweb.stress import jobs
from engine.stress.method import StressMethod
from tests.support.lexicons import lexicon_table
from tests.support.texts import SECRET


def build(request):
    user = request.getfixturevalue("owner").user
    table = SimpleUploadedFile(f"{SECRET}.tsv", lexicon_table(20).encode())
    lexicon = jobs.start_training(user, [table], StressMethod(preset="published"), "")
    marking = jobs.start_marking(user, None, [SimpleUploadedFile(f"{SECRET}.txt", b"miza")])
    request.getfixturevalue("work")()
    files = {"files": SimpleUploadedFile("a.txt", "míza".encode())}
    return {
        "lexicon": lexicon.pk,
        "marking": marking.pk,
        "stress_table": "mistakes",
        "api:mark_stress": {"data": {"text": "bapida"}},
        "api:mark_slovenian_stress": {"data": {"text": "miza"}},
        "api:train_stress_model": {"data": files, "content_type": MULTIPART_CONTENT},
    }
