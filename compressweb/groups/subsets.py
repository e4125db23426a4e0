"""Groups as subsets of their corpus, so that every page can filter by one."""

from uuid import UUID

from django.db.models import Subquery
from django.utils.text import Truncator

from compressweb.corpora.models import Corpus
from compressweb.corpora.subsets import Subset
from compressweb.groups.models import Group, Grouping


class GroupSubsets:
    def choices(self, corpus: Corpus) -> list[tuple[str, str]]:
        """The groups of the latest grouping that has any."""
        latest = Grouping.objects.filter(corpus=corpus, grouped_count__gt=0).values("pk")[:1]
        groups = Group.objects.filter(grouping=Subquery(latest)).defer("packed_members")
        return [(str(g.pk), f"{g.position}. {Truncator(g.name).chars(50)}") for g in groups]

    def find(self, corpus: Corpus, key: str) -> Subset | None:
        try:
            group = Group.objects.filter(grouping__corpus=corpus, pk=UUID(key)).first()
        except ValueError:
            return None
        return Subset(str(group), group.members) if group else None
