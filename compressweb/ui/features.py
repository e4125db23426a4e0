"""How a feature puts itself on the site. Any package here with an apps.py is one."""

from dataclasses import dataclass

from django.apps import AppConfig, apps


@dataclass(frozen=True, order=True)
class Link:
    position: int
    text: str
    view: str
    summary: str = ""  # with one, a menu link also gets a card on the home page

    @property
    def feature(self) -> str:
        return self.view.partition(":")[0]


class Feature(AppConfig):
    default = False
    menu: tuple[Link, ...] = ()
    guest_menu: tuple[Link, ...] = ()  # for those who were invited only to label
    corpus_tabs: tuple[Link, ...] = ()  # their views take the corpus's id
    corpus_actions: tuple[Link, ...] = ()  # likewise, with a selection as the query string


def links(kind: str) -> list[Link]:
    return sorted(link for app in apps.get_app_configs() for link in getattr(app, kind, ()))
