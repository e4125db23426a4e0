from datetime import date
from email.message import EmailMessage

from tests.readers.test_archives import zipped


def message(subject, plain=None, html=None):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ana@example.org", subject
    mail["Date"] = "Fri, 31 Jan 2020 23:30:00 -0500"
    mail.set_content(plain or html, subtype="plain" if plain else "html", cte="base64")
    if plain and html:
        mail.add_alternative(html, subtype="html")
    return mail.as_bytes()


def test_each_message_of_a_mailbox_is_a_document(load):
    messages = [message("Žito", "Raste", "<p>Raste</p>"), message("Two", html="<p>A &amp; B</p>")]
    mbox = b"".join(b"From ana Fri Jan 31 10:00:00 2020\n" + each + b"\n" for each in messages)
    documents, problems = load("Inbox", mbox)
    assert [(d.id, d.title, d.text, d.date, d.extra["from"]) for d in documents] == [
        ("Inbox#1", "Žito", "Raste", date(2020, 1, 31), "ana@example.org"),
        ("Inbox#2", "Two", "A & B", date(2020, 1, 31), "ana@example.org"),
    ]
    assert not problems


def test_index_files_are_neither_documents_nor_a_reason_for_labels(load):
    files = {"data/inmail.1": message("Hi", "There"), "full/index": "ham ../data/inmail.1\n"}
    documents, problems = load("a.zip", zipped(files | {"data/cmds": "mv a b"}))
    assert ([(d.text, d.labels) for d in documents], problems) == ([("There", ())], [])


def test_a_maildir_is_labelled_by_its_folders(load):
    names = ["work/cur/1580472000.1.host:2,S", "home/new/1580472000.2.host"]
    documents, _ = load("a.zip", zipped({name: message("Hi", "There") for name in names}))
    assert [document.labels for document in documents] == [("home",), ("work",)]
