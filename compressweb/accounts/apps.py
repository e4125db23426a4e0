from compressweb.ui.features import Feature


class Accounts(Feature):
    name = "compressweb.accounts"
    default = True
