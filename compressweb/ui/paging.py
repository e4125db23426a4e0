from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def paginate(request: HttpRequest, items: Any, size: int = 25) -> Page[Any]:
    """The page that `?page=` asks for, to be shown with components/pager.html."""
    return Paginator(items, size).get_page(request.GET.get("page"))
