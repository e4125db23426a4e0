import json
from itertools import product
from random import Random

from compressweb.stress.models import Lexicon, Marking
from tests.support.lexicons import lexicon_table
from tests.support.site import stored_files

MODELS, FILES = "/stress/models/", "/stress/files/"


def typed(client, text, query=""):
    return client.post(f"/stress/{query}", {"text": text}, headers={"HX-Request": "true"})


def downloaded(response):
    return b"".join(response.streaming_content).decode()


def test_markup_stays_text_and_places_count_as_javascript_does(owner):
    page = typed(owner, "😀<b>miza").text
    assert "😀&lt;b&gt;" in page
    assert 'data-start=5 data-typed="miza">míza</span>' in page


def test_a_long_paste_is_sent_to_the_files_page(owner):
    assert "stress it under Files" in typed(owner, "miza " * 5000).text


def test_a_fix_is_remembered_for_its_user_alone_until_forgotten(owner, sign_in, send):
    assert owner.post("/stress/remember/", {"stressed": "Mizà"}).status_code == 204
    assert owner.post("/stress/remember/", {"stressed": "miza"}).status_code == 400
    assert ">MIZÀ<" in typed(owner, "MIZA").text
    assert ">míza<" in typed(sign_in("other"), "miza").text
    assert send(FILES, b"miza", "a.txt").context["marking"].opening == "mizà"
    owner.post("/stress/forget/", {"form": "miza"})
    assert ">míza<" in typed(owner, "miza").text


def test_a_remembered_word_may_be_spelt_like_a_method(owner):
    owner.post("/stress/remember/", {"stressed": "ítems"})
    assert "Forget ítems" in owner.get("/stress/").text


def test_a_lexicon_gives_a_private_model_with_a_report(owner, sign_in, send):
    table = lexicon_table() + "bapida\tbápida\tbapid\nmiza\tmiza\tmiza\n"
    page = send(MODELS, table.encode(), "words.tsv")
    assert "words.tsv, line 483" in page.text
    assert page.context["report"].word_accuracy > 0.9
    lexicon = Lexicon.objects.get()
    mistakes = downloaded(owner.get(f"{lexicon.get_absolute_url()}tables/mistakes/"))
    assert "bápida,bapída" in mistakes
    assert 'class="known"' in typed(owner, "bapida", f"?model={lexicon.pk}").text
    other = sign_in("other")
    assert typed(other, "bapida", f"?model={lexicon.pk}").status_code == 404
    assert other.get(f"/stress/word/?word=bapida&model={lexicon.pk}").status_code == 404
    assert send(FILES, b"bapida", "a.txt", other, model=lexicon.pk).context["form"].errors
    owner.post(f"{lexicon.get_absolute_url()}delete/")
    assert not stored_files()


def test_a_lexicon_too_small_to_test_still_gives_a_model(send):
    page = send(MODELS, "míza\nzíma\n".encode(), "words.txt")
    assert "too few lemmas" in page.text
    assert "Type with this model" in page.text


def test_a_useless_lexicon_fails_with_its_cause_and_leaves_no_file(send):
    assert "holds no stressed words" in send(MODELS, b"miza\nzima\n", "words.txt").text
    assert not stored_files()


def test_a_text_file_keeps_its_line_breaks(owner, send):
    page = send(FILES, "Miza je\r\nv hiši.\r\n".encode(), "a.txt")
    result = owner.get(page.request["PATH_INFO"], {"format": "txt"})
    assert downloaded(result) == "Míza je\r\nv híši.\r\n"


def test_a_corpus_keeps_its_other_columns_and_takes_its_copy_with_it(owner, send, make_corpus):
    assert "Or a corpus" not in owner.get(FILES).text
    corpus = make_corpus([{"id": "miza", "title": "Hiša", "text": "Miza v hiši.", "kraj": "Kranj"}])
    assert "Or a corpus" in owner.get(FILES).text
    page = send(FILES, corpus=corpus.pk)
    row = json.loads(downloaded(owner.get(page.request["PATH_INFO"], {"format": "jsonl"})))
    shown = [row[name] for name in ("id", "title", "text", "kraj")]
    assert shown == ["miza", "Híša", "Míza v híši.", "Kranj"]
    corpus.delete()
    assert not Marking.objects.exists()


def test_the_next_page_of_mistakes_opens_at_the_mistakes(send):
    roots = ["".join(letters) for letters in product("bdkmst", "aeiu", "bdkmst")]
    draw = Random(0).choice  # so that about half the guesses are wrong
    words = "\n".join(root + draw(["ána", "aná"]) for root in roots)
    assert 'rel="next" href="?page=2#mistakes"' in send(MODELS, words.encode(), "a.txt").text
