from compressweb.ui.features import Feature, Link


class Stress(Feature):
    name = "compressweb.stress"
    default = True
    menu = (Link(50, "Word stress", "stress:index", "Type Slovenian words and see their stress."),)

    def ready(self) -> None:
        from compressweb.jobs import lifecycle
        from compressweb.stress import jobs

        lifecycle.abandoned.connect(jobs.discard_upload)
