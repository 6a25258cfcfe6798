from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import borrowing, lifecycle  # noqa: F401 - importing connects its receivers
