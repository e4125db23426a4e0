from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from compressweb.stress import jobs
from compressweb.stress.marking import remember
from engine.stress.method import StressMethod
from tests.support.lexicons import lexicon_table
from tests.support.texts import SECRET


def build(request, size):
    user = request.getfixturevalue("owner").user
    for number in range(size):
        table = SimpleUploadedFile(f"{SECRET}.tsv", lexicon_table(20 * size).encode())
        lexicon = jobs.start_training(user, [table], StressMethod(preset="published"), "")
        text = SimpleUploadedFile(f"{SECRET}.txt", b"miza " * size)
        marking = jobs.start_marking(user, None, [text])
        remember(user, None, "míza" + "ma" * number)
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
