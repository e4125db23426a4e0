"""Fixtures for the site in this process: a real database and broker, with tasks run on request."""

import shutil

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.support.texts import articles, as_csv


@pytest.fixture
def sign_in(transactional_db, django_user_model):
    """Gives a client that is signed in under a name, with its `user`."""

    def client_of(name):
        client = Client()
        client.user = django_user_model.objects.get_or_create(
            username=name, is_superuser=name == "owner"
        )[0]
        client.force_login(client.user)
        return client

    yield client_of
    for folder in ("files", "queue", "scratch", "workers"):
        shutil.rmtree(settings.HOME / folder)
        (settings.HOME / folder).mkdir()


@pytest.fixture
def owner(sign_in):
    return sign_in("owner")


@pytest.fixture
def api_client(sign_in):
    """Gives a client that sends a user's API token and has no session."""
    from compressweb.accounts.models import ApiToken

    def client_of(name="owner"):
        token = ApiToken.mint(sign_in(name).user, name="test")
        return Client(headers={"Authorization": f"Bearer {token}"})

    return client_of


@pytest.fixture
def work(sign_in):
    """Runs the tasks whose messages are in the broker, until none is left or `most` have run."""
    from compressweb.jobs.models import Queue
    from worker.app import app

    def run(most=10_000):
        with app.connection_for_read() as connection:
            channel = connection.default_channel
            for _ in range(most):
                messages = (channel.basic_get(queue, no_ack=True) for queue in Queue.values)
                if not (message := next(filter(None, messages), None)):
                    return
                app.tasks[message.headers["task"]](*message.payload[0])

    return run


@pytest.fixture
def upload(owner, work):
    """Uploads a file and waits for its preview. Gives the page that the user then sees."""

    def send(content, name="news.csv", client=owner):
        response = client.post("/", {"upload": SimpleUploadedFile(name, content)})
        work()
        return client.get(response.url, follow=True) if response.status_code == 302 else response

    return send


@pytest.fixture
def make_corpus(owner, work, upload):
    """Imports rows through the pages, accepting every guess, and runs the jobs that follow."""
    from compressweb.corpora.models import Corpus

    def make(rows=None, name="news", client=owner):
        page = upload(as_csv(rows or articles()), f"{name}.csv", client)
        client.post(page.request["PATH_INFO"], as_shown(page.context["form"]))
        work()
        return Corpus.objects.filter(name=name).latest("created")

    return make


@pytest.fixture
def corpus(make_corpus):
    return make_corpus()


def as_shown(form, **changes):
    """What a browser would send for a form left as it is."""
    values = {field.html_name: field.value() for field in form}
    return {name: value for name, value in values.items() if value is not None} | changes


def stored_files():
    folders = (settings.HOME / name for name in ("files", "scratch", "tmp"))
    return [path for folder in folders for path in folder.rglob("*") if path.is_file()]
