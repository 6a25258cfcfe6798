"""An import's pages: upload, then preview and fix, then confirm."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from decks.forms.garbage import collector_paused
from decks.forms.import_preview import MOST_FIXED_AT_ONCE, preview_of
from decks.importing import jobs
from decks.importing.grid import MAX_BYTES, MAX_PRIVATE_BYTES
from decks.importing.plan.choices import Arrival
from decks.importing.plan.planning import Plan, check_start, plan_import, run_import
from decks.importing.questions import REPLIES, replies_in
from decks.importing.read import read_file
from decks.importing.read.decoding import CODE_PAGES
from decks.importing.understand.reading import Reading
from decks.models import ImportJob
from decks.vocabulary import DareKind
from guards.refusals import Refusal


class FileForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind, for dares that have none"),
        required=False,
        choices=[("", _("As in the file")), *DareKind.choices],
    )
    file = forms.FileField(label=_("File"), required=False)
    pasted = forms.CharField(
        required=False, strip=False, widget=forms.Textarea(attrs={"rows": 8, "dir": "auto"})
    )

    @collector_paused()
    def start(self, job: ImportJob) -> bool:
        """Saves the job, or else says in the form why the file cannot go there."""
        if not self.is_valid():
            return False
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        most_bytes = MAX_PRIVATE_BYTES if job.private_pack else MAX_BYTES
        job.file_name = file.name if file else gettext("Pasted cells")
        job.told = replies_in(self.cleaned_data)
        try:
            if bool(file) == bool(pasted.strip()):
                raise Refusal("invalid", _("Choose a file or paste some cells, but not both."))
            content = file.read(most_bytes + 1) if file else pasted.encode()
            grid = read_file(content, "" if file else "utf-8", most_bytes)
            check_start(grid, jobs.choices_of(job))
        except Refusal as refusal:
            self.add_error(None, refusal.detail)
            return False
        jobs.start_job(job, grid, content)
        return True


@collector_paused()
def preview(
    request: HttpRequest,
    found: QuerySet[ImportJob],
    start_page: str,
    draw: Callable[[dict[str, Any]], HttpResponse],
    show_result: Callable[[HttpRequest, dict[str, Any]], HttpResponse],
) -> HttpResponse:
    """`found` is the job, if it is still there and is this user's."""
    if (job := found.select_related("sheet", "author").first()) is None:
        messages.warning(request, gettext("That import has expired. Start it again."))
        return redirect(start_page)
    if job.result:
        return show_result(request, job.result)
    try:
        if request.POST.get("arrival") in list(Arrival):
            confirm(job, request.POST)
        elif request.method == "POST":
            take_replies(job, request.POST)
        else:
            return draw({"job": job} | preview_of(plan_of(job)))
    except Refusal as refusal:
        if not found.exclude(
            result__isnull=True
        ).exists():  # Unless a second tap lost to the first.
            messages.error(request, refusal.detail)
    return redirect(request.path if request.method == "POST" else start_page)


def plan_of(job: ImportJob) -> Plan:
    return plan_import(jobs.grid_of(job), jobs.choices_of(job))


def confirm(job: ImportJob, posted: QueryDict) -> None:
    choices = jobs.choices_of(job, Arrival(str(posted["arrival"])))

    def check(plan: Plan) -> None:
        if posted.get("previewed") != plan.basis():
            if choices.arrival == Arrival.AS_EXPORTED and not choices.told.restoring:
                # It would undo edits that the preview showed as kept, so it gets its own preview.
                ImportJob.objects.filter(pk=job.pk).update(told=job.told | {"restoring": True})
                raise Refusal("stale", _("Nothing was imported."))
            message = _("The pack changed after this preview. Check it again, then import.")
            raise Refusal("stale", message)
        plan.refuse_if_need_be(most=0)
        plan.batch.alongside.append(partial(jobs.finish_job, job, plan))

    run_import(jobs.grid_of(job), choices, job.file_name, check)


def take_replies(job: ImportJob, posted: QueryDict) -> None:
    """Each leaves the others as they are, unless it takes away what they were about."""
    reading, told = plan_of(job).reading, job.told
    if posted.get("encoding") in CODE_PAGES and reading.grid.encoding:
        jobs.read_again(job, str(posted["encoding"]))
    if (heading := posted.get("heading", "")).isdecimal() and len(heading) < 9:
        told["heading"] = int(heading)
    told |= {name: posted[name] == "yes" for name in ("flipped", "restoring") if name in posted}
    if "map" in posted:
        take_columns(told, reading, posted)
    told |= {name: "" for name in REPLIES if name in posted} | replies_in(posted)
    if jobs.choices_of(job).told.card_kind() not in ("", reading.kind):
        told.pop("columns", None)
    take_typed_rows(told.setdefault("corrections", {}), reading, posted)
    if "leave_out_all" in posted:
        told["corrections"] |= {
            str(problem.line): None for problem in plan_of(job).reading.problems
        }
    ImportJob.objects.filter(pk=job.pk).update(told={} if "start_over" in posted else told)


def take_columns(told: dict[str, Any], reading: Reading, posted: QueryDict) -> None:
    chosen = [storable(posted, f"column-{n}")[:40] for n in range(len(reading.columns))]
    if chosen != reading.columns:
        told["columns"] = chosen
    if [name == "answer" for name in chosen] != [name == "answer" for name in reading.columns]:
        told["yes_means"] = told["first_option"] = ""


def take_typed_rows(corrections: dict[str, Any], reading: Reading, posted: QueryDict) -> None:
    """Only the cells that were changed or in doubt, so that the rest still follow a flip."""
    lines = {line.number: line for line in reading.lines}
    for line in (lines[problem.line] for problem in reading.problems[:MOST_FIXED_AT_ONCE]):
        names = {column: f"cell-{line.number}-{column}" for column in range(len(reading.columns))}
        typed = {column: storable(posted, name) for column, name in names.items() if name in posted}
        if f"leave-out-{line.number}" in posted:
            corrections[str(line.number)] = None
        elif typed:
            changed = {
                str(n): cell
                for n, cell in typed.items()
                if cell != line.cell(n) or n in line.doubts
            }
            corrections[str(line.number)] = corrections.get(str(line.number), {}) | changed


def storable(posted: QueryDict, name: str) -> str:
    return posted.get(name, "").replace("\0", "").strip()[:20_000]  # PostgreSQL cannot hold a NUL.
