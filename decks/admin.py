from django.contrib import admin

from decks.models import BetshilCard, BullshitCard, Fact, Pack

admin.site.register([Pack, Fact, BullshitCard, BetshilCard])
