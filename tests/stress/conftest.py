import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.site import as_shown


@pytest.fixture
def send(owner, work):
    """Sends a page's form as it is shown, with a file, and runs the job. Gives the next page."""

    def send_form(url, content=None, name="", client=owner, **changes):
        upload = {"upload": SimpleUploadedFile(name, content)} if content else {}
        response = client.post(url, as_shown(client.get(url).context["form"], **changes, **upload))
        work()
        return client.get(response.url) if response.status_code == 302 else response

    return send_form
