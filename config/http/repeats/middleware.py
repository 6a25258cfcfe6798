"""The first request to store a form's receipt carries it out. Any other is given the same reply."""

import contextlib
import logging
import threading
import time
from datetime import datetime, timedelta
from typing import Any

from django.db import Error, connection
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext_lazy as _

from accounts.models import Token
from accounts.pages import NEW_TOKEN
from config.http.repeats.forms import SentForm, is_a_form
from config.models import FormReceipt
from guards import rates
from guards.middleware import refuse
from guards.refusals import Refusal, unavailable

logger = logging.getLogger(__name__)

# After this, sending the same form again is taken to be meant.
REPLY_KEPT = timedelta(minutes=2)
REFUSAL_KEPT = timedelta(seconds=5)
# A reply that is a page, and no redirect, can be reloaded for as long as its tab stays open.
PAGE_REMEMBERED = timedelta(days=7)
# A form that is being carried out renews this. Once it has run out, its process has died.
LEASE = timedelta(seconds=5)
SECONDS_TO_WAIT, SECONDS_BETWEEN_LOOKS = 45, 0.1

FORMS = rates.Rate(
    "forms", 1200, 5 * rates.MINUTE, _("Too many forms from here. Try again in %(seconds)d s.")
)


class Writes:
    """Notes whether a request changes anything in the database."""

    happened = False

    def __call__(self, execute: Any, sql: str, *rest: Any) -> Any:
        self.happened |= sql.lstrip()[:6].upper() in ("INSERT", "UPDATE", "DELETE")
        return execute(sql, *rest)


class Lease:
    """Keeps a form's receipt from expiring for as long as this process works on the form."""

    # On SQLite the form's own transaction can hold a renewal up, so this process goes by its list.
    held: set[str] = set()

    def __init__(self, digest: str) -> None:
        self.digest, self.is_over = digest, threading.Event()
        self.held.add(digest)
        threading.Thread(target=self.renew, daemon=True).start()

    def renew(self) -> None:
        while not self.is_over.wait(LEASE.total_seconds() / 5):
            with contextlib.suppress(Error), contextlib.closing(connection):
                unanswered = FormReceipt.objects.filter(pk=self.digest, reply=None)
                unanswered.update(**until(timezone.now() + LEASE))

    def end(self) -> None:
        self.is_over.set()
        self.held.discard(self.digest)


def until(moment: datetime) -> dict[str, datetime]:
    return {"replay_until": moment, "expires_at": moment}


class OnceMiddleware(MiddlewareMixin):
    """Outside the session and the CSRF check, since the first request may change both."""

    def process_request(self, request: Any) -> HttpResponse | None:
        if request.method != "POST" or not is_a_form(request):
            return None
        try:
            FORMS.spend_on(request)
            return self.claim_or_repeat(request, SentForm(request))
        except Refusal as refusal:
            return refuse(request, refusal)
        except Error as error:
            logger.warning("The database failed: %s", str(error).partition("\n")[0])
            return refuse(request, unavailable())

    def claim_or_repeat(self, request: Any, form: SentForm) -> HttpResponse | None:
        give_up_at, browser = time.monotonic() + SECONDS_TO_WAIT, form.browser()
        forget_old_forms(now := timezone.now())
        receipts = FormReceipt.objects.filter(pk=form.digest)
        receipts.filter(expires_at__lte=now).exclude(browser_after="").delete()
        while time.monotonic() < give_up_at:
            receipt, is_first = FormReceipt.objects.get_or_create(
                pk=form.digest,
                defaults={"browser_before": browser, **until(timezone.now() + LEASE)},
            )
            if is_first:
                request.first_sending = form, (writes := Writes()), Lease(form.digest)
                connection.execute_wrappers.append(writes)
                return None
            if browser not in (receipt.browser_before, receipt.browser_after):
                return None  # Another browser is never handed this one's cookies.
            if receipt.browser_after:
                return repeat(request, form, receipt, now)
            if receipt.expires_at < timezone.now() and form.digest not in Lease.held:
                receipts.filter(expires_at=receipt.expires_at, reply=None).delete()
            connection.close()  # The first request may need the pool's last connection.
            time.sleep(SECONDS_BETWEEN_LOOKS)
        message = _(
            "This form was already sent, and has not finished. Check whether it took effect."
        )
        raise Refusal("unavailable", message)

    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        if hasattr(request, "first_sending"):
            form, writes, lease = request.first_sending
            connection.execute_wrappers.remove(writes)
            try:
                keep_reply(form, response, writes.happened)
            except Error as error:  # The form was carried out all the same.
                logger.warning("The database failed: %s", str(error).partition("\n")[0])
            finally:
                lease.end()
        return response


def repeat(request: Any, form: SentForm, receipt: FormReceipt, sent_at: datetime) -> HttpResponse:
    """The first reply or, if that is old or shows a token that is since revoked, a fresh page."""
    if receipt.reply and receipt.replay_until and receipt.replay_until >= sent_at:
        reply = form.unseal(receipt.reply)
        if NEW_TOKEN not in reply or Token.objects.filter(pk=reply[NEW_TOKEN]).exists():
            return reply
    return HttpResponseRedirect(escape_leading_slashes(request.get_full_path()), status=303)


def forget_old_forms(now: datetime) -> None:
    """A little late, so that a repeat which is waiting still finds its reply."""
    then = now - timedelta(seconds=SECONDS_TO_WAIT)
    FormReceipt.objects.filter(expires_at__lt=then).delete()
    FormReceipt.objects.filter(replay_until__lt=then).update(replay_until=None, reply=None)


def keep_reply(form: SentForm, reply: HttpResponse, has_written: bool) -> None:
    receipt = FormReceipt.objects.filter(pk=form.digest)
    if reply.streaming:
        receipt.delete()
        return
    if 300 <= reply.status_code < 400:
        kept = remembered = REPLY_KEPT
    elif not has_written:  # Only a repeat that is already waiting gets it. A later one tries again.
        kept = remembered = timedelta()
    elif reply.status_code >= 400:
        kept = remembered = REFUSAL_KEPT
    else:
        kept, remembered = REPLY_KEPT, PAGE_REMEMBERED
    now = timezone.now()
    receipt.update(
        reply=form.seal(reply),
        browser_after=form.browser(reply),
        replay_until=now + kept,
        expires_at=now + remembered,
    )
