import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_holder_of_a_seat"),
    ]

    operations = [
        migrations.CreateModel(
            name="FrozenCards",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="frozen",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                ("cards", models.TextField()),
            ],
        ),
        migrations.RunSQL(
            "INSERT INTO games_frozencards (match_id, cards) "
            "SELECT id, cards FROM games_match WHERE cards <> '[]'"
        ),
        migrations.RemoveField(model_name="match", name="cards"),
    ]
