from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_characters_and_simple_view"),
    ]

    operations = [
        migrations.AddField(
            model_name="participant",
            name="holder",
            field=models.BigIntegerField(null=True),
        ),
    ]
