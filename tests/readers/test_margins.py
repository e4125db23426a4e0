import pytest


def test_totals_and_units_are_not_documents_but_an_empty_text_is(load):
    documents, problems = load("a.csv", "id,text,size,\n,,kg,\n1,Wheat,2,\n2,,3,\nTotal,,5,\n")
    assert [(d.id, d.extra) for d in documents] == [("1", {"size": "2"}), ("2", {"size": "3"})]
    assert [problem.line for problem in problems] == [2, 5]


def test_an_unanswered_question_is_not_a_row_of_totals(load):
    documents, problems = load("a.csv", "age,comment\n33,\n23,Too long\n41,\nTotal,\n")
    assert [document.extra["age"] for document in documents] == ["33", "23", "41"]
    assert [problem.line for problem in problems] == [5]


@pytest.mark.parametrize(
    "content",
    [
        "text,size\nWheat rose,2\nTotal,2\n",
        "text,label\nWheat rose,a\nGrand total:,\n",
        "text,date,size\nWheat rose,2020-01-31,2\nAverage,,2.0\n",
        "title,text,size\nGrain,Wheat rose,2\nTOTAL,,€2\n",
        "date,text,size\n2020-01-31,Wheat rose,2\nTotal,,2\n",
    ],
)
def test_a_row_of_totals_is_left_out_whichever_column_comes_first(load, content):
    documents, (problem,) = load("a.csv", content)
    assert [document.text for document in documents] == ["Wheat rose"]
    assert (problem.line, problem.kept, "totals" in problem.reason) == (3, False, True)


@pytest.mark.parametrize(
    "content",
    [
        "text\nWheat rose\nTotal\n",
        "comment,age\nWheat rose,20\nAverage,33\n",
        "text,label\nWheat rose,a\nTotal,1\n",
        "id,text\n1,Wheat rose\n2,Total\n",
        "text,date\nWheat rose,2020-01-31\nTotal,2020-02-01\n",
        "text,by\nWheat rose,Ana\nTotal,Bor\n",
    ],
)
def test_a_text_of_one_such_word_is_a_document(load, content):
    documents, problems = load("a.csv", content)
    assert (len(documents), problems) == (2, [])


@pytest.mark.parametrize("content", ["text\nWheat rose\n", "text,label\nWheat rose,a\n"])
def test_a_markdown_fence_is_no_row(load, content):
    assert load("a.csv", f"```csv\n{content}```\n") == load("a.csv", content)
