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
            name="Timeline",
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
                ("by", models.CharField(blank=True, max_length=10)),
                ("wanted", models.PositiveIntegerField()),
                ("undated_count", models.PositiveIntegerField(default=0)),
                ("dated_count", models.PositiveIntegerField(default=0)),
                ("used_count", models.PositiveIntegerField(default=0)),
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
            name="Period",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateField()),
                ("documents", models.PositiveIntegerField()),
                ("gap", models.PositiveIntegerField()),
                ("has_past", models.BooleanField()),
                ("has_look_ahead", models.BooleanField()),
                ("finished", models.BooleanField(default=False)),
                (
                    "timeline",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="periods",
                        to="timeline.timeline",
                    ),
                ),
            ],
            options={
                "ordering": ["start"],
            },
        ),
        migrations.CreateModel(
            name="Story",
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
                (
                    "period",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stories",
                        to="timeline.period",
                    ),
                ),
            ],
            options={
                "ordering": ["period__start", "rank"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("period"), models.F("rank"), name="one_story_a_rank"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="period",
            constraint=models.UniqueConstraint(
                models.F("timeline"), models.F("start"), name="one_period_a_start"
            ),
        ),
    ]
