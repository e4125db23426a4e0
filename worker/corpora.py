from compressweb.corpora import example, importing, indexing
from worker.registry import register

register("corpora.preview", importing.preview_upload)
register("corpora.import", importing.import_upload)
register("corpora.example", example.import_example)
register("corpora.index", indexing.build_index)
