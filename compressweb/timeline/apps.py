from compressweb.ui.features import Feature, Link


class Timelines(Feature):
    name = "compressweb.timeline"
    default = True
    corpus_tabs = (Link(15, "Timeline", "timeline:latest"),)
    corpus_actions = (Link(15, "Make a timeline", "timeline:new"),)
