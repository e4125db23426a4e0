from django.urls import path

from compressweb.accounts import views

app_name = "accounts"
urlpatterns = [path("sign-in/", views.sign_in, name="sign_in")]
