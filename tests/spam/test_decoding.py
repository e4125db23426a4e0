import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compressweb.spam.decoding import decode
from compressweb.spam.delivery import stamp
from engine.spam.verdicts import Judgement, Verdict

MIXED = b"""Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/plain; charset=iso-8859-2
Content-Transfer-Encoding: quoted-printable

=E8aj in ka=
va
--b
Content-Type: image/png

PNG
--b
Content-Type: text/html
Content-Transfer-Encoding: base64

%b
--b--
"""
SPAM, FIELD = Judgement(Verdict.SPAM, 7, 0.999), b"X-Compressweb: spam; score=7.0000"


@pytest.mark.parametrize("damage", [b"", b"*!"])
@pytest.mark.parametrize("letter", [b"=E8", b"\xe8"])
def test_text_parts_are_decoded_and_others_dropped(damage, letter):
    raw = MIXED.replace(b"=E8", letter) % (damage + base64.b64encode(b"<b>hi</b>"))
    assert decode(raw).body.decode().split() == ["čaj", "in", "kava", "<b>hi</b>"]


def test_earlier_verdicts_and_the_way_of_saving_leave_no_mark():
    marked = (
        b"From a@b Sat Jan  3 01:05:34 2026\r\nX-Spam-Status: Yes,\r\n\thits=9\r\nTo: me\r\n"
        b"x-bogosity: Spam\r\nX-Gmail-Labels: Spam\r\nX-Compressweb: spam\r\nStatus: RO\r\n"
        b"Subject: =?utf-8?q?***SPAM***_[Spam=3F]_=C4=8Daj?=\r\n\r\nhello\r\n\r\n"
    )
    assert decode(marked) == decode("To: me\nSubject: čaj\n\nhello")
    assert decode(marked.replace(b"\n", b"")) == decode(marked)


@pytest.mark.parametrize(
    "header",
    [
        b"",
        b"Subject: no blank line follows\n",
        b"Content-Type: multipart/mixed; boundary=absent\n\n",
        b"Content-Type: text/plain; charset=unheard-of\n\n",
        b"Content-Type: text/plain; charset=zlib\n\n",
        b"".join(
            b"Content-Type: multipart/x; boundary=%d.\n\n--%d.\n" % (n, n) for n in range(999)
        ),
    ],
    ids=range(6),
)
def test_the_text_of_broken_mail_is_still_read(header):
    assert decode(header + "cheap čaj".encode()).body.decode().endswith("cheap čaj")


pieces = st.sampled_from([*MIXED.splitlines(True), b"\r\n", b"From ", b"Subject: =?x?b?", b" "])


@given(st.lists(pieces | st.binary(max_size=6)).map(b"".join))
def test_any_bytes_are_decoded_and_stamped_without_loss(raw):
    assert isinstance(decode(raw).text, str)
    assert stamp(raw, SPAM).replace(FIELD + b"\r\n", b"").replace(FIELD + b"\n", b"") == raw


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_a_forged_field_is_replaced_in_the_header_only(end):
    raw = b"From a Sat\nTo: me\nx-compressweb : ham;\n score=-9\n\nX-Compressweb: quoted\n"
    expected = b"From a Sat\n" + FIELD + b"\nTo: me\n\nX-Compressweb: quoted\n"
    assert stamp(raw.replace(b"\n", end), SPAM) == expected.replace(b"\n", end)


@pytest.mark.parametrize(
    ("envelope", "rest"),
    [
        (b"From a Sat\n", b"\nno header"),
        (b"From a Sat\n>From b Fri\n", b"To: me\n\n"),
        (b"", b"From : a\n\n"),
    ],
)
def test_the_envelope_stays_first_whatever_follows_it(envelope, rest):
    assert stamp(envelope + rest, SPAM) == envelope + FIELD + b"\n" + rest


def test_a_type_built_to_stall_the_parser_is_read_as_it_stands():
    assert decode(b'Content-Type: multipart/x; "' + b";" * 190_000 + b"\n\nhi").body == b"hi"
