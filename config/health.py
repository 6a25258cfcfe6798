from django.http import HttpRequest, HttpResponse


def healthz(request: HttpRequest) -> HttpResponse:
    """The server listens only once it has migrated and loaded its cards."""
    return HttpResponse("ok\n", content_type="text/plain")
