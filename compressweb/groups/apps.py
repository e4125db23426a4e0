from compressweb.ui.features import Feature, Link


class Groups(Feature):
    name = "compressweb.groups"
    default = True
    corpus_tabs = (Link(25, "Groups", "groups:latest"),)
    corpus_actions = (Link(25, "Sort into groups", "groups:new"),)

    def ready(self) -> None:
        from compressweb.corpora import subsets
        from compressweb.groups.subsets import GroupSubsets

        subsets.register(GroupSubsets())
