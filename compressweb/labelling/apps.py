from compressweb.ui.features import Feature, Link

_LINK = Link(35, "Labelling", "labelling:index", "Get a classifier from as few labels as possible.")


class Labelling(Feature):
    name = "compressweb.labelling"
    default = True
    menu = (_LINK,)
    guest_menu = (_LINK,)
    corpus_tabs = (Link(50, "Label", "labelling:corpus"),)
