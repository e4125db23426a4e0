from compressweb.ui.features import Feature, Link


class Spam(Feature):
    name = "compressweb.spam"
    default = True
    menu = (Link(20, "Spam", "spam:index", "Paste an email and see what makes it spam."),)

    def ready(self) -> None:
        from compressweb.jobs import lifecycle
        from compressweb.spam import intake

        lifecycle.abandoned.connect(intake.discard_abandoned)
