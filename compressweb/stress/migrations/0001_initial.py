import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import compressweb.corpora.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpora", "0001_initial"),
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Lexicon",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("name", models.CharField(max_length=200)),
                ("encoding", models.CharField(blank=True, max_length=40)),
                (
                    "engine_version",
                    models.CharField(
                        default=compressweb.corpora.models.engine_version, max_length=20
                    ),
                ),
                ("problem_count", models.PositiveIntegerField(default=0)),
                ("problems", models.JSONField(default=list)),
                ("method", models.JSONField(default=dict)),
                ("clitics", models.TextField(blank=True)),
                ("words", models.PositiveIntegerField(default=0)),
                ("report", models.JSONField(null=True)),
                ("untested", models.TextField(blank=True)),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Marking",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("name", models.CharField(max_length=200)),
                ("encoding", models.CharField(blank=True, max_length=40)),
                (
                    "engine_version",
                    models.CharField(
                        default=compressweb.corpora.models.engine_version, max_length=20
                    ),
                ),
                ("problem_count", models.PositiveIntegerField(default=0)),
                ("problems", models.JSONField(default=list)),
                ("model_name", models.CharField(blank=True, max_length=200)),
                ("revision", models.PositiveIntegerField(null=True)),
                ("documents", models.PositiveIntegerField(null=True)),
                ("opening", models.TextField(blank=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpora.corpus",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="stress.lexicon",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-created"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Fix",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("form", models.CharField(max_length=64)),
                ("stressed", models.CharField(max_length=256)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="stress.lexicon",
                    ),
                ),
            ],
            options={
                "ordering": ["form"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("user"),
                        models.F("lexicon"),
                        models.F("form"),
                        name="one_fix_a_word",
                    ),
                    models.UniqueConstraint(
                        models.F("user"),
                        models.F("form"),
                        condition=models.Q(("lexicon", None)),
                        name="one_starter_fix_a_word",
                    ),
                ],
            },
        ),
    ]
