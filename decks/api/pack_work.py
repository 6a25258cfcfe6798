"""What is done to a whole pack: its audit, publishing what is waiting, and dealing it."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from decks import rights
from decks.api.base import LANGUAGE, LARGEST_ID, PackRoute
from decks.audit import Verdict, audit_pack
from decks.forms.fields import asked_language
from decks.forms.garbage import collector_paused
from decks.models import card_model
from decks.printing.layout import lay_out_afresh
from decks.rates import WHOLE_PACKS
from decks.review import queue
from decks.validation import validate_language
from decks.vocabulary import UNREVIEWED, Status
from decks.writing.cards import set_status, set_translations_status
from guards.rates import limited
from guards.refusals import Refusal


class AuditExampleSerializer(serializers.Serializer[Any]):
    remark = serializers.CharField()
    cards = serializers.ListField(child=serializers.IntegerField())


class AuditFindingSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    verdict = serializers.ChoiceField(Verdict.values)
    summary = serializers.CharField()
    examples = AuditExampleSerializer(many=True)


class AuditSerializer(serializers.Serializer[Any]):
    failed = serializers.BooleanField()
    scope = serializers.CharField()
    findings = AuditFindingSerializer(many=True)


class WaitingCardSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    text = serializers.CharField()
    author = serializers.IntegerField(source="author_id", allow_null=True)


class PublishSerializer(serializers.Serializer[Any]):
    cards = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=LARGEST_ID),
        required=False,
        max_length=900,
        help_text="These facts or dares, drafts too. Without it, all that were sent for review.",
    )
    language = serializers.CharField(
        required=False,
        validators=[validate_language],
        help_text="Publish their translations instead.",
    )


class PublishedSerializer(serializers.Serializer[Any]):
    published = serializers.IntegerField()


class DealtSerializer(serializers.Serializer[Any]):
    cards = serializers.IntegerField()
    left_over = serializers.IntegerField()


@limited(WHOLE_PACKS, reads=True)
class Audit(PackRoute):
    @extend_schema(responses=AuditSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The audit on a public pack's page in the studio."""
        pack = self.writable_pack(pk)
        rights.require(not pack.is_private, _("Only a public pack can be audited."))
        rights.require(not rights.hidden_facts(self.player, pack).exists())
        audit = audit_pack(pack)
        findings = [
            vars(finding)
            | {
                "examples": [
                    {"remark": e.remark, "cards": [c.pk for c in e.cards]} for e in finding.examples
                ]
            }
            for finding in audit.findings
        ]
        return Response(
            AuditSerializer(
                {"failed": audit.failed, "scope": audit.scope, "findings": findings}
            ).data
        )


class Publish(PackRoute):
    serializer_class = WaitingCardSerializer

    @extend_schema(parameters=[LANGUAGE], responses=WaitingCardSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """What a POST with no `cards` would publish."""
        waiting = queue.waiting_in(self.editors_pack(pk), asked_language(request))
        return self.paged(waiting, lambda card: WaitingCardSerializer(card).data)

    @extend_schema(request=PublishSerializer, responses=PublishedSerializer)
    @collector_paused()
    def post(self, request: Request, pk: int) -> Response:
        """Publish, as one change that can be undone."""
        pack, sent = self.editors_pack(pk), self.sent(PublishSerializer)
        language = sent.get("language", "")
        if "cards" not in sent:
            return Response({"published": queue.publish_waiting(self.player, pack, language)})
        chosen = card_model(pack.kind).objects.filter(pack=pack, pk__in=sent["cards"])
        if chosen.count() != len(set(sent["cards"])):
            raise Refusal("invalid", _("Some of these cards are not in this pack."))
        if language:
            count = set_translations_status(
                self.player, chosen, language, UNREVIEWED, Status.PUBLISHED
            )
            return Response({"published": count})
        return Response({"published": set_status(self.player, chosen, Status.PUBLISHED)})


@limited(WHOLE_PACKS, reads=True)
class Deal(PackRoute):
    @extend_schema(request=None, responses=DealtSerializer)
    @collector_paused()
    def post(self, request: Request, pk: int) -> Response:
        """Deal a pack's facts afresh into balanced cards of six."""
        cards, left_over = lay_out_afresh(self.player, self.editors_pack(pk))
        return Response({"cards": cards, "left_over": left_over})
