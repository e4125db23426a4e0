from django.urls import path

from compressweb.accounts import views, views_account, views_sharing

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("join/", views.join, name="join"),
    path("health/", views.health, name="health"),
    path("account/", views_account.account, name="account"),
    path("account/tokens/", views_account.tokens, name="tokens"),
    path("account/tokens/<uuid:token>/revoke/", views_account.revoke_token, name="revoke_token"),
    path("people/", views_account.people, name="people"),
    path(
        "invitations/<uuid:invitation>/revoke/",
        views_account.revoke_invitation,
        name="revoke_invitation",
    ),
    path("share/<uuid:thing>/", views_sharing.share, name="share"),
]
