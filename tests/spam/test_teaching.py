import email
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from compressweb.spam.filter import SpamFilter
from compressweb.spam.lessons import taught as logged
from compressweb.spam.starter import PATH, copy_starter, held_out, starter
from compressweb.spam.teaching import Changes, RebuiltWarning, files
from engine.errors import InputError
from tests.support.mail import lessons, mail

PROBE = mail("spam", 999)


def taught(path, some):
    spam_filter = SpamFilter(path)
    spam_filter.teach(some)
    return spam_filter


@pytest.fixture
def own(tmp_path):
    return taught(tmp_path / "own", lessons(20))


def test_clear_cases_get_their_verdicts(own):
    assert [own.judge(mail(label, 99)).verdict for label in ("spam", "ham")] == ["spam", "ham"]


def test_a_parsed_message_is_refused_with_what_would_do(own):
    with pytest.raises(InputError, match="mail must be bytes or str"):
        own.judge(email.message_from_bytes(PROBE))


def test_a_filter_that_has_seen_no_ham_calls_nothing_spam(tmp_path):
    assert taught(tmp_path / "new", lessons(20)[1::2]).judge(PROBE).verdict == "unsure"


def test_a_message_counts_once_and_is_corrected_and_forgotten_exactly(own, tmp_path):
    before, secret = own.judge(PROBE), b"Subject: cheap\n\nswordfish pills"
    assert own.learn(secret, "ham") == Changes(learned=1)
    assert own.learn(b"X-Spam-Flag: YES\n" + secret, "ham") == Changes(unchanged=1)
    assert own.learn(secret, "spam") == Changes(corrected=1)
    direct = taught(tmp_path / "direct", [(secret, "spam"), *lessons(20)])
    assert own.judge(PROBE) == direct.judge(PROBE) != before
    assert own.forget(secret) == Changes(forgotten=1)
    assert (own.judge(PROBE), own.learned) == (before, (20, 20))
    assert not any(b"swordfish" in file.read_bytes() for file in files(own.path))


def test_the_last_lesson_on_a_message_stands_however_far_apart_they_come(own, tmp_path):
    secret, many = b"Subject: cheap\n\nswordfish pills", lessons(150, 20)
    known, label = lessons(1)[0]
    early = [(secret, "spam"), (PROBE, "spam"), (known, None)]
    late = [(secret, None), (PROBE, "ham"), (known, label)]
    assert own.teach([*early, *many, *late]) == Changes(learned=301, unchanged=2)
    direct = taught(tmp_path / "direct", [(PROBE, "ham"), *lessons(170)])
    assert (own.judge(secret), own.learned) == (direct.judge(secret), (171, 170))
    assert not any(b"swordfish" in file.read_bytes() for file in files(own.path))


def test_mail_that_fails_late_leaves_the_filter_and_its_log_as_they_were(own):
    before = own.judge(PROBE)
    with pytest.raises(InputError, match="label must be"):
        own.teach([*lessons(150, 20), (PROBE, "eggs")])
    assert (own.judge(PROBE), own.learned) == (before, (20, 20))
    assert own.teach(lessons(21)) == Changes(learned=2, unchanged=40)


def test_an_export_has_no_log_but_can_learn_and_forget_more(own, tmp_path):
    own.set_threshold(1000)
    own.export(tmp_path / "copy")
    copy = SpamFilter(tmp_path / "copy")
    assert copy.forget(mail("ham", 0)) == Changes(unchanged=1)
    copy.learn(PROBE, "ham")
    copy.forget(PROBE)
    assert copy.judge(PROBE) == own.judge(PROBE)
    assert copy.judge(PROBE).verdict == "unsure"


@pytest.mark.parametrize("fault", ["stale", "damaged", "missing"])
def test_the_log_is_the_truth(own, tmp_path, fault):
    path, old = Path(own.path), Path(own.path).read_bytes()
    own.teach(lessons(1, 20))
    path.unlink()
    if fault != "missing":
        path.write_bytes(old if fault == "stale" else old[:-9])
    with nullcontext() if fault == "stale" else pytest.warns(RebuiltWarning, match="afresh"):
        own.teach(lessons(1, 21))
    assert own.judge(PROBE) == taught(tmp_path / "direct", lessons(22)).judge(PROBE)


def test_another_filter_put_in_its_place_is_not_overwritten(own, tmp_path):
    shutil.copy(taught(tmp_path / "other", lessons(2)).path, own.path)
    with pytest.raises(InputError, match="log of another filter"):
        own.learn(PROBE, "spam")


def test_teachers_that_race_or_are_killed_lose_nothing(tmp_path):
    script = (
        "import sys; from compressweb.spam.filter import SpamFilter;"
        "from tests.support.mail import lessons\n"
        "for lesson in lessons(3, int(sys.argv[2])):"
        " SpamFilter(sys.argv[1]).learn(*lesson); print(flush=True)"
    )
    own, root = SpamFilter(tmp_path / "own"), Path(__file__).parents[2]
    words = [[sys.executable, "-c", script, own.path, start] for start in "036"]
    teachers = [subprocess.Popen(each, stdout=subprocess.PIPE, cwd=root) for each in words]
    teachers[0].stdout.readline()
    teachers[0].kill()
    assert own.judge(PROBE).verdict
    for teacher in teachers:
        teacher.communicate()
    assert [teacher.returncode for teacher in teachers[1:]] == [0, 0]
    own.teach(lessons(3))
    assert own.judge(PROBE) == taught(tmp_path / "direct", lessons(9)).judge(PROBE)


def test_the_starter_works_and_teaching_changes_only_the_copy(tmp_path):
    offer = "Subject: FREE money!!!\n\nClick here now to claim your guaranteed cash prize!"
    note = "Subject: Re: the patch\n\nI think the bug is in the parser. I'll have a look tomorrow."
    before = starter().judge(offer)
    assert before.score > 0 > starter().judge(note).score
    assert PATH.stat().st_size <= 3_000_000
    assert held_out().area_above().value < 0.01
    copy_starter(tmp_path / "own").learn(offer, "ham")
    assert copy_starter(tmp_path / "own").judge(offer).score < before.score
    assert starter().judge(offer) == before


def test_a_lesson_is_found_by_a_subject_that_the_filter_reads_only_part_of(tmp_path):
    subject = "Minutes of the meeting about the new bicycle shed"
    fields = f"Received: {'x' * 80}\n" * 40
    SpamFilter(tmp_path / "f").learn(f"Subject: {subject}\n{fields}\nHello", "ham")
    (found,) = logged(tmp_path / "f.log", containing="Bicycle")
    assert (found.subject, "bicycle" in found.excerpt) == (subject, False)


def test_a_log_of_the_first_version_is_read_and_added_to(tmp_path):
    spam_filter, log = SpamFilter(tmp_path / "f"), tmp_path / "f.log"
    spam_filter.learn("Subject: Lunch\n\nAt noon?", "ham")
    with closing(sqlite3.connect(log)) as database:
        database.executescript("ALTER TABLE lessons DROP subject; PRAGMA user_version = 1")
    assert [each.subject for each in logged(log, containing="noon")] == ["Lunch"]
    assert spam_filter.learn("Subject: Lunch\n\nAt noon?", "ham").unchanged == 1
    spam_filter.learn("Subject: Pills\n\nCheap", "spam")
    assert [each.subject for each in logged(log)] == ["Pills", "Lunch"]


def test_a_shortened_subject_in_an_old_log_does_not_run_into_the_next_field(tmp_path):
    header = f"Subject: {'lunch.' * 200}\nX-Mailer: {'x' * 1200}"
    SpamFilter(tmp_path / "f").learn(f"{header}\n\nAt noon?", "ham")
    with closing(sqlite3.connect(log := tmp_path / "f.log")) as database:
        database.executescript("ALTER TABLE lessons DROP subject; PRAGMA user_version = 1")
    assert [each.subject for each in logged(log)] == [("lunch." * 200)[:490]]
