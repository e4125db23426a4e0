from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from compressweb.readers.decoding import MARK_FAILURES

_UNREAD = "script, style, template, noscript, svg, nav, select, [hidden], [role=navigation]"
_BLOCKS = "p, h1, h2, h3, h4, h5, h6, blockquote, pre, table, ul, ol, dl, hr, figure"
_LINES = "br, div, li, tr, dt, dd, section, article, header, footer, aside, address"
_PARAGRAPH, _LINE = "\u2029", "\u2028"


def parse(data: bytes, encoding: str) -> Iterator[dict[str, str]]:
    yield read_page(data.decode(encoding, MARK_FAILURES).removeprefix("\ufeff"))


def read_page(source: str) -> dict[str, str]:
    page = LexborHTMLParser(source)
    heading = page.css_first("title:not(svg *)") or page.css_first("h1")
    title = " ".join(heading.text().split()) if heading else ""
    published = page.css_first('meta[property="article:published_time"], meta[name=date]')
    date = (published.attributes.get("content") or "") if published else ""
    for node in reversed(page.css(_UNREAD)):
        node.decompose()
    for node in page.css("pre"):
        node.insert_after(node.text().replace("\n", _LINE))
        node.insert_after(_PARAGRAPH)
    for node in reversed(page.css("pre")):
        node.decompose()
    for selector, gap in ((_BLOCKS, _PARAGRAPH), (_LINES, _LINE), ("td, th", " ")):
        for node in page.css(selector):
            node.insert_before(gap)
            node.insert_after(gap)
    main, body = _text(page.css_first("main")), _text(page.body)
    # Some templates put only a banner in <main>, or leave it for a script to fill.
    return {"title": title, "text": main if 4 * len(main) > len(body) else body, "date": date}


def _text(node: LexborNode | None) -> str:
    paragraphs = map(_paragraph, node.text().split(_PARAGRAPH) if node else ())
    return "\n\n".join(filter(None, paragraphs))


def _paragraph(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split(_LINE))))
