import pytest

from tests.support.accessibility import assert_accessible

PAGE = "<!doctype html><html lang=en><title>A page</title><style>{}</style><p>Some words</p>{}"


@pytest.mark.parametrize(
    ("style", "markup", "fault"),
    [
        ("", "<input>", "In light, label"),
        ("@media (prefers-color-scheme: dark) {p {color: #ccc}}", "", "In dark, color-contrast"),
    ],
)
def test_a_fault_is_named_with_its_scheme(open_page, style, markup, fault):
    page = open_page("about:blank")
    page.set_content(PAGE.format(style, markup))
    with pytest.raises(AssertionError, match=fault):
        assert_accessible(page)
