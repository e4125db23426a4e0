from compressweb.ui.features import Feature, Link


class Explore(Feature):
    name = "compressweb.explore"
    default = True
    corpus_tabs = (Link(10, "Representative documents", "explore:latest"),)
    corpus_actions = (Link(10, "Pick representative documents", "explore:new"),)

    def ready(self) -> None:
        from compressweb.corpora import subsets
        from compressweb.corpora.publishing import imported
        from compressweb.explore.sampling import start_first
        from compressweb.explore.standing import PickSubsets

        imported.connect(start_first)
        subsets.register(PickSubsets())
