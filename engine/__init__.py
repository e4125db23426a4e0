"""The methods: compression models and what is built on them. No Django, no Celery."""

VERSION = "0.1.0"
