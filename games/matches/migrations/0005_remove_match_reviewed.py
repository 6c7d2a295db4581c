from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_chose_at_version")]

    operations = [
        migrations.RemoveIndex(model_name="match", name="unreviewed"),
        migrations.RemoveField(model_name="match", name="reviewed"),
    ]
