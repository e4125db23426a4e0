import gzip
import shutil

import pytest

from compressweb.spam.decoding import decode
from compressweb.spam.labelled import read_labelled
from compressweb.spam.mailboxes import read_mail, read_messages
from engine.errors import InputError
from tests.support.mail import mail, mbox

HAM, SPAM = mail("ham", 0), mail("spam", 0)
LAYOUTS = {
    "folders": {"Easy_Ham/spam question.eml": HAM, "SPAM/1": SPAM, "other/2": HAM},
    "trec": {"full/index": b"spam ../d/2\r\nHAM ../d/1\r\n", "d/1": HAM, "d/2": SPAM},
    "mailboxes": {"not-spam.mbox": mbox([HAM]), "Junk.gz": gzip.compress(mbox([SPAM]))},
    "maildir": {"INBOX/cur/1": HAM, "INBOX/new/.keep": b"", "INBOX/tmp/3": SPAM}
    | {"INBOX/.Junk/new/2": SPAM, "INBOX/dovecot-uidlist": b"3 V1"},
    "gmail": {
        "All mail Including Spam and Trash.mbox": mbox(
            [b"X-Gmail-Labels: Inbox,Not spam\n" + HAM, b"X-Gmail-Labels: Unread,Spam\n" + SPAM]
        )
    },
}


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.mark.parametrize("archive", [None, "zip", "gztar"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_labelled_mail(tmp_path, layout, archive):
    path = write(tmp_path / "mail", LAYOUTS[layout])
    if archive:
        path = shutil.make_archive(tmp_path / "packed", archive, path)
    assert sorted(read_labelled(path).examples) == sorted(
        [(decode(HAM), "ham"), (decode(SPAM), "spam")]
    )


def test_a_large_mbox_splits_only_at_envelopes(tmp_path):
    bodies = [b"x" * (7 * n) + b"\n\nFrom here on\n>From there\n" for n in range(300)]
    write(tmp_path, {"box": mbox([b"To: me\n\n" + body for body in bodies])})
    found = [decode(message.data).body for message in read_mail(tmp_path / "box")]
    assert found == [body.replace(b">From", b"From").rstrip() for body in bodies]


def test_a_table_and_given_folds(tmp_path):
    write(tmp_path, {"t.csv": b"text;label\nwin cash now;Spam\nsee you at lunch;not spam\n"})
    assert [label for _, label in read_labelled(tmp_path / "t.csv").examples] == ["spam", "ham"]
    write(tmp_path, {"bare/part1/spmsga1.txt": SPAM, "bare/part10/3-1msg1.txt": HAM})
    assert read_labelled(tmp_path / "bare").folds == [1, 10]


@pytest.mark.parametrize(
    "table",
    [
        "v1,v2,,\nspam,win cash now,,\nham,see you at lunch,,\n",
        "text,spam\nwin cash now,1\nsee you at lunch,0\n",
        "text,is_ham\nwin cash now,no\nsee you at lunch,yes\n",
        "Message,Category,Spam/Ham\nwin cash now,offers,spam\nsee you at lunch,work,ham\n",
    ],
)
def test_the_column_of_classes_is_found_whatever_its_name(tmp_path, table):
    found = read_labelled(write(tmp_path, {"t.csv": table.encode()}) / "t.csv").examples
    assert found == [(decode("win cash now"), "spam"), (decode("see you at lunch"), "ham")]


@pytest.mark.parametrize(
    "files",
    [
        {"box": b"\xef\xbb\xbf" + mbox([HAM, SPAM])},
        {"box": b"\r\n" + mbox([HAM, SPAM]), "empty": b""},
        {"box": b"From \n" + HAM + b"\nFrom -\r\n" + SPAM},
        {"1.emlx": b"%d    \n%b<plist/>" % (len(HAM), HAM), "2.eml": SPAM},
    ],
)
def test_mail_as_programs_save_it(tmp_path, files):
    found = [decode(each.data) for each in read_messages(write(tmp_path, files))]
    assert found == [decode(HAM), decode(SPAM)]


def test_an_outlook_file_is_not_taken_for_one_message(tmp_path):
    with pytest.raises(InputError, match="Export the mail"):
        list(read_mail(write(tmp_path, {"all.pst": b"!BDN" + bytes(600)})))


def test_gmail_labels_may_be_encoded(tmp_path):
    box = mbox([b"X-Gmail-Labels: =?UTF-8?Q?Spam,Cat=C3=A9gorie?=\n" + SPAM])
    assert read_labelled(write(tmp_path, {"all": box})).examples == [(decode(SPAM), "spam")]


def test_an_uploaded_index_cannot_name_files_of_the_server(tmp_path):
    write(tmp_path, {"secret": HAM, "up/index": f"ham {tmp_path}/secret\n".encode()})
    with pytest.raises(InputError, match="which is not in index"):
        read_labelled(tmp_path / "up/index", name="index")
