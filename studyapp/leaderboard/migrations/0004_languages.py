from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0003_kpeval_and_training_overlap")]

    operations = [
        # Datasets that are there already stay English, so that new entries compare with their old ones.
        migrations.AddField(
            model_name="benchmark",
            name="language",
            field=models.CharField(blank=True, default="en", max_length=16),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="golddocument",
            name="language",
            field=models.CharField(default="en", max_length=16),
        ),
    ]
