"""An import between its upload and its confirmation."""

import zlib
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from decks.importing.grid import Grid
from decks.importing.plan.choices import Arrival, Choices
from decks.importing.plan.planning import Plan
from decks.importing.plan.report import summary
from decks.importing.questions import Told
from decks.importing.read import read_file
from decks.models import ImportJob, ImportSheet
from decks.writing.batch import conflict

KEPT_FOR = timedelta(days=2)
MOST_KEPT = 10


def start_job(job: ImportJob, grid: Grid, content: bytes) -> None:
    sheet = ImportSheet(job=job, packed=packed(grid), content=content if grid.encoding else b"")
    ImportJob.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    with transaction.atomic():
        job.save()
        sheet.save()
        theirs = ImportJob.objects.filter(author=job.author).order_by("-pk")
        theirs.filter(pk__in=list(theirs.values_list("pk", flat=True)[MOST_KEPT:])).delete()


def packed(grid: Grid) -> bytes:
    return zlib.compress(msgspec.json.encode(grid), 1)


def read_again(job: ImportJob, encoding: str) -> None:
    grid = read_file(bytes(job.sheet.content), encoding)
    grid.encoding = encoding
    ImportSheet.objects.filter(job=job).update(packed=packed(grid))


def finish_job(job: ImportJob, plan: Plan) -> None:
    """In the import's transaction. The job stays, so that its page still shows the result."""
    result = {"summary": summary(plan), "pack": plan.pack.pk, "change": plan.batch.change.pk}
    if not ImportJob.objects.filter(pk=job.pk, result__isnull=True).update(result=result, told={}):
        raise conflict()
    ImportSheet.objects.filter(job=job).delete()


def grid_of(job: ImportJob) -> Grid:
    return msgspec.json.decode(zlib.decompress(job.sheet.packed), type=Grid)


def choices_of(job: ImportJob, arrival: Arrival = Arrival.DRAFT) -> Choices:
    told = Told(**job.told)
    arrival = Arrival.AS_EXPORTED if told.restoring else arrival
    return Choices(job.pack_name, job.language, arrival, job.author, told, job.private_pack)
