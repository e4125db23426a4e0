"""How pages and static files travel."""

import gzip

from django.templatetags.static import static

from compressweb.ui.assets import fingerprint

GZIP = {"Accept-Encoding": "gzip"}


def test_text_is_compressed_for_other_machines_only(owner):
    for url in ("/", static("css/base.css")):
        near = owner.get(url, headers=GZIP)
        far = owner.get(url, headers=GZIP, REMOTE_ADDR="192.0.2.1")
        assert "Content-Encoding" not in near.headers
        assert far.headers["Content-Encoding"] == "gzip"
        assert gzip.decompress(far.getvalue())[:100] == near.getvalue()[:100]


def test_static_files_are_kept_until_one_changes(owner, tmp_path):
    assert "max-age=31536000" in owner.get(static("js/page.js")).headers["Cache-Control"]
    (tmp_path / "a.css").write_text("a")
    before = fingerprint(tmp_path)
    assert fingerprint(tmp_path) == before
    (tmp_path / "a.css").write_text("ab")
    assert fingerprint(tmp_path) != before
