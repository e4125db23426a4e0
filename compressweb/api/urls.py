from importlib import import_module
from importlib.util import find_spec

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, path

from compressweb.api.site import api

for feature in settings.FEATURES:
    if find_spec(f"{feature}.api"):
        router = import_module(f"{feature}.api").router
        api.add_router("", router, tags=[feature.rpartition(".")[2]])

patterns, app, namespace = api.urls
for pattern in patterns:
    # The docs are a page like any other. The rest take a token, not a session.
    if isinstance(pattern, URLPattern) and pattern.name != "openapi-view":
        pattern.callback = login_not_required(pattern.callback)

urlpatterns = [path("api/", (patterns, app, namespace))]
