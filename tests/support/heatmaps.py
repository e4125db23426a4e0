"""What a heatmap shows in the browser, where its colours are CSS highlights."""

_SHADES = """() => Object.fromEntries([...CSS.highlights].filter(([, ranges]) => ranges.size).map(
  ([name, ranges]) => [name, [...ranges].map(
    (range) => range.startContainer.data.slice(range.startOffset, range.endOffset))]))"""


def shades(page):
    """The runs of text now in each shade: p1 to p6, n1 to n6 and "unscored"."""
    return page.evaluate(_SHADES)
