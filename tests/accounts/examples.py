from compressweb.accounts.invitations import grant
from compressweb.accounts.models import ApiToken, Invitation, Right, User
from tests.support.texts import SECRET, articles


def build(request, size):
    user = request.getfixturevalue("owner").user
    corpus = request.getfixturevalue("make_corpus")(articles(8), f"{SECRET} to share")
    for number in range(size):
        token, invitation = ApiToken.mint(user, name=SECRET), Invitation.mint(user)
        Invitation.mint(user, thing=corpus.pk, right=Right.VIEW)
        grant(User.objects.create(username=f"reader {number} of {size}"), corpus.pk, Right.VIEW)
    return {
        "thing": corpus.pk,
        "token": ApiToken.find(token).pk,
        "invitation": Invitation.find(invitation).pk,
    }
