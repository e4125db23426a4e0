"""Files in, documents out. Pages, the command line and Python all read through here.

`sources` unpacks a path into plain files, a function in `formats` makes tables of each, `columns`
guesses what the columns hold, and `reading` turns the rows into documents.
"""

from compressweb.readers.document import Document
from compressweb.readers.options import Columns, DateOrder, ReadOptions
from compressweb.readers.reading import Preview, preview, read
from compressweb.readers.table import Guess, Problem

__all__ = [
    "Columns",
    "DateOrder",
    "Document",
    "Guess",
    "Preview",
    "Problem",
    "ReadOptions",
    "preview",
    "read",
]
