import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile

import pytest

from compressweb.readers import limits, read
from engine.errors import InputError

FILES = {"news/money/b.txt": b"Rates fell", "news/grain/a.txt": b"Wheat rose"}
EXPECTED = [
    ("news/grain/a.txt", "Wheat rose", ("grain",)),
    ("news/money/b.txt", "Rates fell", ("money",)),
]
BINARY = random.Random(1).randbytes(4000)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def summary(documents):
    return [(document.id, document.text, document.labels) for document in documents]


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tar.gz", tarred)])
def test_files_are_documents_and_folders_are_labels(load, name, pack):
    clutter = {"__MACOSX/news/._a.txt": BINARY, "news/.DS_Store": BINARY}
    documents, problems = load(name, pack(FILES | clutter))
    assert (summary(documents), problems) == (EXPECTED, [])


def test_a_folder_reads_like_its_archive(tmp_path):
    zipfile.ZipFile(io.BytesIO(zipped(FILES))).extractall(tmp_path)
    assert summary(read(tmp_path)) == EXPECTED


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_compressed_table(load, suffix, module):
    documents, _ = load(f"a.csv.{suffix}", module.compress(b"id,text\n1,Wheat rose\n"))
    assert summary(documents) == [("1", "Wheat rose", ())]


def test_one_binary_file_among_many_is_left_out_and_reported(load):
    documents, problems = load("a.zip", zipped({"a.bin": BINARY, "b.txt": b"Rates fell"}))
    assert summary(documents) == [("b.txt", "Rates fell", ())]
    assert [str(problem) for problem in problems] == ["a.bin: holds binary data, not text"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"id,text\n", "is empty"),
        ("a.txt", b" \n\n", "is empty"),
        ("a.csv", BINARY, "binary data"),
        ("a.zip", zipped({}), "is empty"),
        ("a.zip", zipped({"a.png": BINARY}), "binary data"),
        ("a.zip", zipped(FILES)[:-30], "damaged or cut short"),
        ("a.txt.gz", gzip.compress(b"words " * 99)[:-9], "damaged or cut short"),
        ("a.txt.bz2", bz2.compress(b"words " * 99)[:12] + BINARY, "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_input_names_its_cause(load, name, content, cause):
    with pytest.raises(InputError, match=cause):
        load(name, content)


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a.txt": content})])
def test_an_archive_that_unpacks_beyond_belief_is_refused(load, monkeypatch, pack):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks to over"):
        load("a.bin", pack(b"a" * 2**23))


def test_deep_nesting_is_refused(load):
    content = b"words"
    for _ in range(limits.NESTING + 1):
        content = zipped({"inner": content})
    with pytest.raises(InputError, match="nested over"):
        load("a.zip", content)


def test_an_editors_copies_are_not_documents(load):
    documents, _ = load("a.zip", zipped({"a.txt": "Rye", ".ipynb_checkpoints/a-1.txt": "Rye"}))
    assert summary(documents) == [("a.txt", "Rye", ())]


def test_names_in_a_zip_from_a_mac(load):
    packed = zipped({"zzito/a.txt": "Wheat", "olje/b.txt": "Oil"}).replace(b"zz", "ž".encode())
    assert [d.labels for d in load("a.zip", packed)[0]] == [("olje",), ("žito",)]


def test_a_file_packed_under_two_names_is_read_under_both(load, tmp_path):
    (tmp_path / "a.txt").write_text("Wheat")
    (tmp_path / "b.txt").hardlink_to(tmp_path / "a.txt")
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name in ("a.txt", "b.txt"):
            archive.add(tmp_path / name, name)
    documents, _ = load("a.tar", packed.getvalue())
    assert [(d.id, d.text) for d in documents] == [("a.txt", "Wheat"), ("b.txt", "Wheat")]
