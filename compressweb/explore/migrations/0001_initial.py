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
            name="Sample",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("revision", models.PositiveIntegerField()),
                ("selected", models.JSONField(default=dict)),
                ("preset", models.CharField(default="default", max_length=20)),
                ("seed", models.PositiveIntegerField(default=0)),
                (
                    "engine_version",
                    models.CharField(
                        default=compressweb.corpora.models.engine_version, max_length=20
                    ),
                ),
                ("wanted", models.PositiveIntegerField(default=25)),
                ("exact", models.BooleanField(default=False)),
                ("background_revision", models.PositiveIntegerField(null=True)),
                ("selected_count", models.PositiveIntegerField(null=True)),
                ("used_count", models.PositiveIntegerField(null=True)),
                ("empty_count", models.PositiveIntegerField(default=0)),
                ("copy_count", models.PositiveIntegerField(default=0)),
                ("background_share", models.FloatField(default=1)),
                ("counted_picks", models.PositiveIntegerField(default=0)),
                (
                    "background",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="corpora.corpus",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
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
            name="SamplePick",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("gain", models.FloatField()),
                ("importance", models.FloatField(null=True)),
                ("keywords", models.JSONField()),
                ("packed_scores", models.BinaryField()),
                ("rank", models.PositiveIntegerField()),
                ("explained", models.FloatField()),
                ("stands_for", models.PositiveIntegerField(null=True)),
                (
                    "sample",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picks",
                        to="explore.sample",
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("sample"), models.F("rank"), name="one_pick_a_rank"
                    )
                ],
            },
        ),
    ]
