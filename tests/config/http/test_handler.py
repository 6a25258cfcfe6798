"""Requests share a few threads, and nothing else."""

import asyncio
from threading import Barrier

import httpx
import pytest
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from config.http import handler

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls(__name__)]
everyone = Barrier(6, timeout=20)


def meet(request):
    return HttpResponse(str(everyone.wait()))


def leave_a_zone(request):
    found = timezone.get_current_timezone_name()
    timezone.activate("Asia/Beirut")
    return HttpResponse(found)


urlpatterns = [path("meet/", meet), path("zone/", leave_a_zone)]


@pytest.fixture
def ask(settings, monkeypatch):
    settings.MIDDLEWARE = []
    monkeypatch.setattr(handler, "KEPT_THREADS", 1)

    async def in_rounds(*rounds):
        transport = httpx.ASGITransport(handler.Handler())
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return [r.text for each in rounds for r in await asyncio.gather(*map(client.get, each))]

    return lambda *rounds: asyncio.run(in_rounds(*rounds))


def test_slow_requests_keep_no_other_from_starting(ask):
    assert sorted(ask(["/meet/"] * 6)) == list("012345")


def test_a_request_inherits_nothing_from_the_last_on_its_thread(ask):
    assert ask(["/zone/"], ["/zone/"]) == ["UTC", "UTC"]
