"""Libraries that most servers never use are imported where they are needed, to save 30 MB."""

LOADED = """
import sys, config.asgi, django.urls
django.urls.reverse("home")
print(sorted({"openpyxl", "rapidfuzz", "redis", "xlsxwriter"} & set(sys.modules)))
"""


def test_a_default_server_loads_neither_the_editors_libraries_nor_redis(server):
    assert server.manage("shell", "-v0", "-c", LOADED).strip() == "[]"
