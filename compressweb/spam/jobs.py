"""Training a filter on uploaded mail, and scoring a mailbox, as jobs."""

from dataclasses import asdict

from compressweb.accounts.models import User
from compressweb.jobs.attempt import Attempt, publish
from compressweb.jobs.models import Job
from compressweb.spam import filters, intake
from compressweb.spam.mailstore import Arrival, MailStore
from compressweb.spam.models import AnyFilter, Mailbox, Starter, StoredFilter, Training
from compressweb.ui.uploads import Files
from engine.spam.verdicts import Verdict

_NOTES_KEPT = 10


def start_training(
    stored: StoredFilter, user: User, uploads: intake.Uploads, columns: dict[str, str]
) -> Job:
    training = Training(owner=user, taught=stored, columns=columns)
    return intake.receive(training, uploads, "spam.train", f"Training {stored.name} on")


def start_scoring(found: AnyFilter, user: User, files: Files) -> Job:
    mailbox = Mailbox(owner=user, scored_by_id=found.pk)
    return intake.receive(mailbox, {intake.UNLABELLED: files}, "spam.score", "Scoring")


def train(attempt: Attempt) -> None:
    """Teaching takes effect whole or not at all, and counts a message once, so it can be rerun."""
    training = attempt.subject(Training)
    mail = intake.labelled_mail(training, attempt.progress.part(0, 0.7))
    changes = training.taught.filter.teach(mail.examples, attempt.progress)
    notes = [str(note) for note in [*mail.guesses, *mail.problems][:_NOTES_KEPT]]
    training.changes = asdict(changes) | {"unlabelled": mail.unlabelled, "notes": notes}
    with attempt.finishing():
        training.save(update_fields=["changes"])
        intake.discard(training)


def score(attempt: Attempt) -> None:
    mailbox = attempt.subject(Mailbox)
    spam_filter = filters.usable(mailbox.scored_by or Starter()).filter
    mail = intake.messages(mailbox, intake.UNLABELLED, attempt.progress)
    judged = spam_filter.judge_many(((name, message), message) for name, message in mail)
    draft = MailStore(attempt.draft("mail.sqlite3"))
    draft.write(Arrival(*named, judgement=judgement) for named, judgement in judged)
    mailbox.counts = {verdict.value: draft.entries(verdict).count() for verdict in Verdict}
    with attempt.finishing():
        publish(draft.path, mailbox.mail.path)
        mailbox.save(update_fields=["counts"])
        intake.discard(mailbox)
