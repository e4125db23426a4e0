"""Taking files from the browser. Show the field with components/dropzone.html."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.template.defaultfilters import filesizeformat

Files = list["UploadedFile[bytes]"]


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    """One or more files, within the limit on an upload's size. Cleans to a list."""

    widget = _FilesInput
    default_error_messages = {"required": "Choose a file first."}

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {
            "data-most-bytes": settings.UPLOAD_BYTES,
            "data-most-files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
            "data-too-large": _too_large(),
        }

    def clean(self, data: Any, initial: Any = None) -> Files:
        files: Files = list(data or [])
        size = sum(file.size or 0 for file in files)
        if not files and self.required:
            raise forms.ValidationError(self.error_messages["required"])
        if files and not size:
            raise forms.ValidationError(f"{files[0].name} is empty: it holds no text.")
        if size > settings.UPLOAD_BYTES:
            raise forms.ValidationError(_too_large())
        return files


@contextmanager
def receiving(files: Files, folder: Path) -> Iterator[None]:
    """Store the files, then enter a transaction for their row. A failure leaves neither."""
    try:
        storage = FileSystemStorage(folder)
        for file in files:
            # Readers pass over hidden files, but this one was chosen.
            storage.save((file.name or "").lstrip(".")[-80:] or "upload", file)
        with transaction.atomic():
            yield
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def stored_path(folder: Path) -> Path:
    """What to give a reader: the one file that was uploaded, or the folder of several."""
    files = list(folder.iterdir())
    return files[0] if len(files) == 1 else folder


def describe_files(files: Files) -> str:
    return (files[0].name or "") if len(files) == 1 else f"{len(files)} files"


def _too_large() -> str:
    limit = filesizeformat(settings.UPLOAD_BYTES)
    return f"This upload is larger than the limit of {limit}. Compress it or split it."
