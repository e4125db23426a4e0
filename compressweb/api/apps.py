from compressweb.ui.features import Feature


class Api(Feature):
    name = "compressweb.api"
    default = True
