from compressweb.ui.features import Feature, Link


class Corpora(Feature):
    name = "compressweb.corpora"
    default = True
    menu = (Link(10, "Corpora", "corpora:index"),)
    corpus_tabs = (
        Link(80, "All documents", "corpora:documents"),
        Link(90, "About", "corpora:about"),
    )

    def ready(self) -> None:
        from compressweb.corpora import importing
        from compressweb.jobs import lifecycle, sweeper

        lifecycle.abandoned.connect(importing.discard_upload)
        sweeper.swept.connect(importing.discard_forgotten_uploads)
