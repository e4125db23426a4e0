import pytest

TEXTS = ["It was far too long.", "We liked the ending.", "Nobody came."]
GRIDS = {
    "a usual name in the first row": "1,review,{}\n2,news,{}\n3,sport,{}\n",
    "one that comes again": "review,{}\nnews,{}\nreview,{}\n",
    "two further down": "nr,kind,where,wording\n1,sport,a,{}\n2,comment,post,{}\n3,news,b,{}\n",
    "a header in two rows": "Details,Values\ntext,score\n{},1.5\n{},2\n{},3\n",
    "a question as heading": "Respondent,Tell us what you liked.\n1,{}\n2,{}\n3,{}\n",
}


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_data_is_not_taken_for_the_header_nor_the_header_for_data(load, grid):
    documents, problems = load("a.csv", grid.format(*TEXTS))
    assert ([document.text for document in documents], problems) == (TEXTS, [])


def test_a_row_of_units_does_not_shift_the_row_numbers(load):
    documents, _ = load("a.csv", "text,size\n,kg\nWheat,2\nRye,3\n")
    assert [document.id for document in documents] == ["1", "2"]
