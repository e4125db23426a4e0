import unicodedata

import numpy as np
import pytest
import regex

from engine.sampling import Sampler, sample

# Three texts, and the word that they share.
SCRIPTS = {
    "English": ("The harvest is in|A poor harvest for the north|Rain and the harvest", "harvest"),
    "German": ("Die Ernte ist da|Die schlechte Ernte im Norden|Der Regen und die Ernte", "Ernte"),
    "Russian": ("Урожай собран в срок|Плохой урожай на севере|Дождь и урожай", "урожай"),
    "Hindi": ("किसानों की मांग है|सरकार ने किसानों को बुलाया|बारिश से किसानों में खुशी", "किसानों"),
    "Arabic": ("ارتفع النفط في آسيا|هبط النفط من جديد|النفط في خطر", "النفط"),
    "Chinese": ("巴基斯坦发生地震|总统访问巴基斯坦|洪水袭击巴基斯坦南部", "巴基斯坦"),
    "Japanese": ("新しいロケットを作る|ロケットは空へ|月とロケットの話", "ロケット"),
    "Thai": ("รัฐบาลประกาศ|ข่าวจากรัฐบาล|เมื่อรัฐบาลใหม่มา", "รัฐบาล"),
}


def spellings(pick):
    return [keyword.text for keyword in pick.keywords]


@pytest.mark.parametrize("language", SCRIPTS)
def test_the_shared_word_leads_in_three_documents(language):
    joined, word = SCRIPTS[language]
    texts = joined.split("|")
    picks = sample(texts, 3)
    assert picks[0].keywords[0].text.casefold() == word.casefold()
    for pick in picks:
        graphemes = regex.findall(r"\X", texts[pick.index])
        ends = {0, *np.cumsum(list(map(len, graphemes)))}
        for spelling in spellings(pick):
            start = texts[pick.index].index(spelling)
            assert {start, start + len(spelling)} <= ends


def test_common_short_words_are_left_out_in_a_language_without_a_list():
    subjects = ["vehnä", "pankki", "öljy", "raketti"]
    texts = [f"se on {subject} ja {n}" for subject in subjects for n in range(5)]
    assert sorted(map(spellings, sample(texts, 4))) == sorted([subject] for subject in subjects)


def test_scores_fall_on_the_original_characters():
    first = sample(["😀 a ﬁne Straße", "strasse", "fine"], 1)[0]
    assert np.flatnonzero(first.scores > 0).tolist() == [4, 5, 6, *range(8, 14)]
    for keyword, span in zip(first.keywords, [slice(8, 14), slice(4, 7)], strict=True):
        assert keyword.share == pytest.approx(first.scores[span].sum() / first.gain)


def test_spellings_that_read_alike_are_copies():
    texts = [
        "Café 한국",
        unicodedata.normalize("NFD", "café 한국"),
        "ＣＡＦÉ 한\u00ad국",
        "cafe 한국",
    ]
    assert Sampler(texts).copies == 2


def test_names_are_kept_whole():
    texts = [
        "Snow in San Francisco as O'Brien flies an F-16",
        "San Francisco welcomes O'Brien",
        "O'Brien leaves San Francisco",
    ]
    assert set(spellings(sample(texts, 1)[0])[:2]) == {"San Francisco", "O'Brien"}


def test_addresses_signatures_and_stock_lines_are_not_read(topical):
    bodies, _ = topical(12)
    head, link = "From: Ann Lee <ann@example.org>\n", "https://example.org/zebra"
    tail = "\nSent from my telephone\n-- \nAnn Lee, Zebra Company"
    texts = [f"{head}{body} {link}{tail}" for body in bodies]
    for pick in sample(texts, 3):
        read = "".join(np.array(list(texts[pick.index]))[~np.isnan(pick.scores)])
        assert read.strip() == bodies[pick.index]


def test_the_published_preset_skips_what_the_thesis_removes():
    text = "Oil,  up 7%\n" + "x" * 31 + " oil."
    (pick,) = sample([text], 1, preset="published")
    assert "".join(np.array(list(text))[~np.isnan(pick.scores)]) == "Oil,up 7%oil"


def test_a_keyword_has_its_usual_case_and_not_that_of_the_title():
    texts = ["COCOA REVIEW\nRain helps cocoa", "COCOA TALKS\nThe cocoa pact", "COCOA\nDear cocoa"]
    assert spellings(sample(texts, 1)[0])[0] == "cocoa"


def test_the_names_of_headers_are_not_keywords():
    texts = [f"To: all\nSubject: {crop} harvest\n\nIt is in" for crop in ("oat", "rye", "pea")]
    words = spellings(sample(texts, 1)[0])
    assert "harvest" in words
    assert "Subject" not in words


def test_a_chinese_keyword_leaves_out_the_unit_of_a_number():
    texts = ["地震致3人死亡", "洪水致12人死亡", "火灾致多人死亡"]
    assert spellings(sample(texts, 1)[0])[0] == "死亡"
