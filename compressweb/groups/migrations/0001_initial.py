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
            name="Grouping",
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
                ("wanted", models.PositiveIntegerField()),
                ("seeding", models.CharField(default="cers", max_length=20)),
                ("grouped_count", models.PositiveIntegerField(default=0)),
                ("empty_count", models.PositiveIntegerField(default=0)),
                ("seeds", models.JSONField(default=list)),
                ("points", models.JSONField(default=list)),
                ("trials", models.JSONField(default=list)),
                (
                    "comparison_job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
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
            name="Group",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("position", models.PositiveIntegerField()),
                ("given_name", models.CharField(blank=True, max_length=100)),
                ("size", models.PositiveIntegerField()),
                ("keywords", models.JSONField()),
                ("typical", models.PositiveIntegerField()),
                ("packed_members", models.BinaryField()),
                (
                    "grouping",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="groups.grouping",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("grouping"), models.F("position"), name="one_group_a_position"
                    )
                ],
            },
        ),
    ]
