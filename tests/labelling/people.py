"""Projects on the articles of tests.support.texts, and people who label them."""

import json
from uuid import uuid4

from compressweb.accounts import invitations
from compressweb.accounts.models import Right, User
from compressweb.labelling.models import Project
from tests.support.site import as_shown
from tests.support.texts import TOPICS


def topic_of(number):
    return list(TOPICS)[number % len(TOPICS)]


def start_project(owner, corpus, **choices):
    url, choices = f"/corpora/{corpus.pk}/labelling/", {"labels": "\n".join(TOPICS)} | choices
    response = owner.post(url, as_shown(owner.get(url).context["form"], **choices))
    assert response.status_code == 302, response.context["form"].errors
    return Project.objects.first()


def guest(sign_in, project, name):
    client = sign_in(name)
    invitations.grant(client.user, project.pk, Right.LABEL)
    User.objects.filter(username=name).update(is_guest=True)
    return Labeller(client, project)


def downloaded(client, project, table):
    response = client.get(f"/labelling/{project.pk}/results/{table}/?format=jsonl")
    return [json.loads(line) for line in b"".join(response.streaming_content).splitlines()]


class Labeller:
    """Does what the labelling page does."""

    def __init__(self, client, project):
        self.client, self.url = client, project.get_absolute_url()
        self.send()
        self.ids = {label["name"]: label["id"] for label in self.reply["labels"]}

    @property
    def hand(self):
        return [question["number"] for question in self.reply["questions"]]

    def send(self, *answers, **more):
        body = {"answers": answers, **more}
        self.reply = self.client.post(f"{self.url}sync/", body, "application/json").json()
        return self.reply

    def answer(self, number, name=None, action="label"):
        label = self.ids[name or topic_of(number)]
        return {"token": str(uuid4()), "number": number, "action": action, "label": label}

    def label(self, count, name=None):
        """Rightly, unless every document is to get one `name`. Gives the questions."""
        asked = []
        while len(asked) < count and (some := self.reply["questions"][: count - len(asked)]):
            asked += some
            self.send(*(self.answer(question["number"], name) for question in some))
        return asked
