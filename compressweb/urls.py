from django.conf import settings
from django.urls import include, path

urlpatterns = [path("", include(f"{feature}.urls")) for feature in settings.FEATURES]
