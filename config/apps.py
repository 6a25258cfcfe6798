from django.apps import AppConfig, apps
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate


class ServerConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.data.databases import set_up_session
        from config.data.upgrade import back_up_first

        connection_created.connect(set_up_session)
        # The signal is sent once for each app that has models, so any one of those will do.
        pre_migrate.connect(back_up_first, sender=apps.get_app_config("games"))
