from django.core.files.uploadedfile import SimpleUploadedFile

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
    return {"lexicon": lexicon.pk, "marking": marking.pk, "stress_table": "mistakes"}
