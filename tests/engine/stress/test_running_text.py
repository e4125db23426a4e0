import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.stress.model import StressModel
from engine.stress.spelling import entry
from engine.stress.text import Source
from tests.support.lexicons import plain


def test_case_punctuation_digits_and_line_breaks_are_kept(model):
    text = "Bapida, 12 BAPIDAMI!\r\n\r\n\t(bapidati-bapida) "
    assert model.mark(text) == "Bapída, 12 BAPÍDAMI!\r\n\r\n\t(bapidáti-bapída) "


def test_composed_and_decomposed_letters_give_the_same(model):
    text = "Čužida če šapída"
    assert model.mark(unicodedata.normalize("NFD", text)) == model.mark(text) == "Čužída če šapída"


def test_a_typed_accent_outranks_a_fix_which_outranks_the_model(model):
    pieces = model.analyse("bápida Bapida", {"bapida": "bapidà"})[::2]
    assert [(p.stressed, p.source) for p in pieces] == [
        ("bápida", Source.TYPED),
        ("Bapidà", Source.REMEMBERED),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "je da Se na",
        "v s k dr. šššt",
        "Mu\u0308ller straße İstanbul 東京 дом",
        "👩‍👩‍👧 ❤️ \ud800 \0",
        "bapida3 bapida_bapida",
        "https://bapida.si/bapida www.bapida.si bapida.bapida@bapida.si",
        "bapida.si/bapida bapida/bapida-bapida.png",
        'WEBVTT\n\n00:01.000 --> 00:02.000 bapida:bapida\n<i>&bapida;</i><a bapida="bapida">',
        "II. III",
        "ba" * 5000,
        "a" + "\u0301" * 5000,
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_what_takes_no_stress_passes_through(model, text):
    assert model.mark(text) == text


def test_words_beside_markup_or_a_full_stop_are_still_stressed(model):
    text = "<i>{0}</i> {0}.Bapída {0}...{0} {0}/{0} <{0} {0}>"
    assert model.mark(text.format("bapida")) == text.format("bapída")


def test_abbreviations_stay_bare_but_short_words_in_a_heading_do_not(model):
    text = "BAP {0}, ČAD-u itd. {0} (oz. prof. DA)."
    assert model.mark(text.format("bapida")) == text.format("bapída")
    assert model.mark("BAP BAPIDA BAP") == "BÁP BAPÍDA BÁP"


def test_a_model_recognises_marks_of_its_lexicons_own():
    model = StressModel.train([entry("mõže", form="može"), entry("lẹ́to", form="leto")])
    assert [model.explain(word).word for word in ("Mõže", "lẹ́to")] == ["Može", "leto"]
    assert model.analyse("mõže")[0].source == Source.TYPED


def test_r_is_a_syllable_only_between_consonants(model):
    assert model.mark("vrd") == "vŕd"
    assert all("ŕ" not in each.stressed for each in model.explain("rarar").alternatives)


@given(st.text("abeiorčšČÉ é\u030c\u0301\n-1😀ß", max_size=80))
def test_only_accents_are_added_and_only_once(model, text):
    stressed = model.mark(text)
    assert plain(stressed) == plain(text)
    assert model.mark(stressed) == stressed
    assert "".join(piece.original for piece in model.analyse(text)) == text
