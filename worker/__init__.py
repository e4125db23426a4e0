"""The Celery app and one thin task module per feature."""
