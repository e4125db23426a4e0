from compressweb.accounts.models import ApiToken, Invitation
from tests.support.texts import SECRET


def build(request):
    user = request.getfixturevalue("owner").user
    corpus = request.getfixturevalue("make_corpus")(name=f"{SECRET} to share")
    token, invitation = ApiToken.mint(user, name=SECRET), Invitation.mint(user)
    return {
        "thing": corpus.pk,
        "token": ApiToken.find(token).pk,
        "invitation": Invitation.find(invitation).pk,
    }
