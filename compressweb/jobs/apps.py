from compressweb.ui.features import Feature, Link


class Jobs(Feature):
    name = "compressweb.jobs"
    default = True
    menu = (Link(90, "Jobs", "jobs:index"),)

    def ready(self) -> None:
        from compressweb.jobs.lifecycle import delete_jobs_with_their_subjects

        delete_jobs_with_their_subjects()
