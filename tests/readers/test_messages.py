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


def test_a_trec_index_gives_the_labels_and_is_no_document(load):
    files = {f"trec/data/{n // 2}/inmail.{n}": message("Hi", f"Number {n}") for n in range(3)}
    files["trec/full/index"] = "ham ../data/0/inmail.0\nSpam ../data/1/inmail.2\n"
    documents, problems = load("a.zip", zipped(files | {"trec/data/cmds": "mv a b"}))
    assert ([d.labels for d in documents], problems) == ([("ham",), (), ("spam",)], [])
    assert not any(d.labels for d in load("a.zip", zipped(files), label="")[0])


def test_any_other_index_is_a_document(load):
    documents, _ = load("a.zip", zipped({"a.txt": "Wheat", "index": "Wheat, page 3"}))
    assert [(d.id, d.labels) for d in documents] == [("a.txt", ()), ("index", ())]


def test_a_maildir_is_labelled_by_its_folders(load):
    names = ["work/cur/1580472000.1.host:2,S", "home/new/1580472000.2.host"]
    documents, _ = load("a.zip", zipped({name: message("Hi", "There") for name in names}))
    assert [document.labels for document in documents] == [("home",), ("work",)]
