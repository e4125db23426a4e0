from compressweb.ui.features import Feature, Link


class Categories(Feature):
    name = "compressweb.categories"
    default = True
    menu = (
        Link(30, "Categorisers", "categories:index", "Learn from labels, and see why it decides."),
    )
    corpus_tabs = (Link(40, "Categorise", "categories:new"),)
