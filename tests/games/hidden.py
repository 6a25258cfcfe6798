"""What each game hides from a seat, as a function that changes all of it and nothing else."""

import msgspec

from games.rules.blitz.state import CallMade
from games.rules.wordings import Translation


def with_other_secrets(fact, text_is_known):
    translations = {
        language: Translation(words.text if text_is_known else "changed", "changed")
        for language, words in fact.translations.items()
    }
    text = fact.text if text_is_known else "changed"
    hidden = {"answer": "bullshit", "note": "changed", "source": "changed"}
    return msgspec.structs.replace(fact, text=text, translations=translations, **hidden)


def change_bullshit_secrets(state, cards, seat):
    for colour, deck in state.decks.items():
        kept = int(colour == state.deck and state.phase == "call")
        deck[kept:] = reversed(deck[kept:])
    for guess in state.guesses:
        guess.call = "no_bull"
    reading = state.fact if state.phase == "call" else None
    has_a_voice = not (state.bots[state.reader] or state.left[state.reader])
    on_screen = None if state.options.read_aloud and has_a_voice else reading
    for index, fact in enumerate(cards):
        if (state.last and index == state.last.card) or (index == reading and seat == state.reader):
            continue
        cards[index] = with_other_secrets(fact, text_is_known=index in (on_screen, *state.heard))


def change_blitz_secrets(state, cards, seat):
    state.to_come = state.to_come[::-1]
    for other in set(state.seats) - {seat}:
        if other in state.calls:
            state.calls[other] = CallMade(other, "no_bull", 0)
    for index, fact in enumerate(cards):
        if index not in state.heard:
            cards[index] = with_other_secrets(fact, text_is_known=index == state.fact)


def change_bluff_secrets(state, cards, seat):
    """Another choice is the truth, and everyone else has written, picked and liked otherwise."""
    state.facts, state.questions = state.facts[::-1], state.questions[::-1]
    state.written = {n: text if n == seat else "CHANGED" for n, text in state.written.items()}
    state.wrote_the_truth = [n for n in state.wrote_the_truth if n == seat]
    state.truths = {card: (n, "CHANGED") for card, (n, _text) in state.truths.items()}
    for names in ("writers", "picked_by", "liked_by"):
        others = [n for choice in state.choices for n in getattr(choice, names) if n != seat]
        for choice in state.choices:
            setattr(choice, names, [n for n in getattr(choice, names) if n == seat] + others)
            others = []
    for choice in state.choices:
        choice.true = not choice.true

    def with_another_truth(words, **more):
        text = words.text.replace(words.gap, "changed") if words.gap else "changed"
        hidden = {"gap": words.gap and "changed", "note": "changed", "decoys": ("changed",)}
        return msgspec.structs.replace(words, text=text, **hidden, **more)

    for index, card in enumerate(cards):
        if index in state.heard:
            continue
        if index != state.card:
            card = msgspec.structs.replace(card, text="changed", translations={})
        translations = {code: with_another_truth(each) for code, each in card.translations.items()}
        cards[index] = with_another_truth(card, translations=translations, source="changed")


def change_ohshit_secrets(state, cards, seat):
    state.library = ["pink"] * len(state.library)
    for other in set(state.seats) - {seat}:
        state.players[other].hand = ["pink"] * len(state.players[other].hand)
        state.players[other].drawn = ["pink"] * len(state.players[other].drawn)


def change_betshil_secrets(state, cards, seat):
    for index in [index for deck in [*state.decks, state.own_cards] for index in deck]:
        cards[index] = msgspec.structs.replace(
            cards[index], text="changed", points=5, translations={}
        )
    state.decks = [deck[::-1] for deck in state.decks]
    state.action_pile = ["double"] * len(state.action_pile)
    state.ballots = dict.fromkeys(state.ballots, "done")
    for other in set(state.seats) - {seat}:
        for held in state.players[other].hand:
            held.card = "double"
    if state.battle:
        state.battle.right, state.battle.unused = 0, []


# A newly registered game fails the secrecy property until it says here what it hides.
CHANGE_SECRETS = {
    "bullshit": change_bullshit_secrets,
    "ohshit": change_ohshit_secrets,
    "betshil": change_betshil_secrets,
    "blitz": change_blitz_secrets,
    "bluff": change_bluff_secrets,
}
