"""An evening written out: as the public state, and as a score sheet."""

from companion.core.ledger import ADJUSTMENT, Ledger
from companion.core.sheet import Row, Section, Sheet
from companion.core.text import Text, _
from companion.games.olmen.deal import Deal, in_deal
from companion.games.olmen.evening import Evening, Score
from companion.games.olmen.options import AUTHORS_SEATS
from companion.games.olmen.ranking import card_name

PARTS = {
    "tricks": _("Tricks"),
    "leftovers": _("Leftovers"),
    "penalties": _("Penalties"),
    "adjustments": _("Adjustments"),
    "missed": _("Missed deals"),
    "award": _("Best referee"),
    "carried": _("Carried over"),
    "paper": _("On paper"),
}


def summary(evening: Evening) -> dict[str, object]:
    deal, latest = evening.deal, evening.latest_deal
    ranking = deal.trick.ranking if deal else None
    rare = {"adjustments": bool(evening.ledger.adjustments), "paper": evening.on_paper}
    parts = [part for part in PARTS if rare.get(part, True)]
    question = evening.question
    return {
        "phase": evening.phase,
        "deal": deal and deal.number,
        "deals": evening.planned,
        "seated": list(evening.seated),
        "dealer": deal and evening.seat_of(deal.dealer),
        "referee": deal and deal.referee and evening.seat_of(deal.referee),
        "dealt": deal and evening.seats_of(deal.four),
        "trick": deal and deal.trick.number,
        "trump": ranking and ranking.trump,
        "tie_break": ranking and ("first" if ranking.first_wins else "last"),
        "order": ranking and list(ranking.order),
        "turn": evening.turn,
        "paused": deal and bool(evening.clock and evening.clock.paused),
        "light_scoring": evening.light,
        "scores": [
            {part: getattr(score, part) for part in (*parts, "total")} for score in evening.scores
        ],
        "third": evening.third,
        "provisional": evening.provisional,
        "question": question and {"deal": question.deal, "trick": question.trick},
        "leavers": [
            {"seat": evening.seat_of(each.person), "name": each.name, "last_deal": each.at[0]}
            for each in evening.leavers
        ],
        "contracts": [
            {
                "deal": each.number,
                "kind": each.pact.kind,
                "players": sorted(evening.seat_of(each.four[n]) for n in each.pact.players),
                "won": each.pact_won,
            }
            for each in evening.deals
            if each.pact
        ],
        "warnings": warnings(latest) if latest else [],
    }


def sheet(evening: Evening) -> Sheet:
    if evening.paper:
        return Sheet(evening.names, (), _result(evening, *_notes(evening, evening.ledger)))
    ledgers = evening.ledger.by_round()
    begun = evening.deals if evening.clock else evening.past.deals
    rounds = [deal_section(evening, deal, ledgers.pop(deal.number, Ledger())) for deal in begun]
    for number, ledger in ledgers.items():  # booked before the first card of a deal
        scores = evening.scores_of({}, {}, ledger)
        title = _("Before deal %(number)s", number=number)
        rounds.append(Section(title, _rows(scores), tuple(_notes(evening, ledger))))
    return Sheet(evening.names, tuple(rounds), _result(evening))


def deal_section(evening: Evening, deal: Deal, ledger: Ledger) -> Section:
    tricks, *others = _rows(evening.scores_in(deal, ledger))
    held = evening.seats_of(deal.four)
    taken = tuple(points if seat in held else None for seat, points in enumerate(tricks.values))
    remarks = warnings(deal) + _notes(evening, ledger)
    if standing := pact_line(evening, deal):
        remarks.insert(0, standing)
    if deal.provisional:
        remarks.append(_("Provisional: some cards are not known."))
    if absent := [evening.names[seat] for seat in evening.absent_from(deal)]:
        missed = {"names": absent, "points": deal.average}
        remarks.append(_("Missed by %(names)s. Its average is %(points)s.", **missed))
    dealt = {"number": deal.number, "name": evening.name_of(deal.dealer)}
    title = _("Deal %(number)s, dealt by %(name)s", **dealt)
    if deal.referee:
        title = _("Deal %(number)s, referee %(name)s", **dealt)
    return Section(title, (Row(tricks.label, taken), *others), tuple(remarks))


def verdict(evening: Evening) -> Text:
    losers = [evening.names[seat] for seat in evening.third]
    five = len(evening.names) == AUTHORS_SEATS
    if len(losers) == 1 and five:
        text = _("%(name)s is third and loses.", name=losers[0])
    elif len(losers) == 1:
        text = _("%(name)s is fourth and loses.", name=losers[0])
    elif five:
        text = _("%(names)s share third place and the loss.", names=losers)
    else:
        text = _("%(names)s are in the middle and share the loss.", names=losers)
    return _("Not certain yet: %(verdict)s", verdict=text) if evening.in_doubt else text


def inherited_award(evening: Evening) -> Text | None:
    """The award goes to a seat, which its winner may have left."""
    best = evening.best_referee
    if best is None or best in evening.persons:
        return None
    return _(
        "%(name)s has the seat of %(leaver)s, and so gets the 10 points off.",
        name=evening.names[evening.seat_of(best)],
        leaver=evening.name_of(best),
    )


def stopped_early(evening: Evening) -> Text | None:
    deals = {"number": evening.past.count, "deals": evening.stopped_of}
    told = _("Stopped early, after deal %(number)s of %(deals)s.", **deals)
    return told if evening.stopped_of else None


def unequal_hands(evening: Evening) -> Text | None:
    hands = evening.by_seat(evening.past.hands)
    if evening.deal or len(set(hands)) == 1:
        return None
    each = (
        _("%(name)s (%(points)s)", name=evening.names[n], points=hands[n]) for n in evening.seats
    )
    return _("Not everyone had cards in as many deals: %(hands)s.", hands=list(each))


def warnings(deal: Deal) -> list[Text]:
    found = [
        _(
            "A fifth %(value)s. Tricks %(tricks)s hold %(copies)s of them.",
            value=card_name(value),
            tricks=sorted(set(tricks)),
            copies=len(tricks),
        )
        for value, tricks in deal.surplus.items()
    ]
    if deal.provisional and deal.recount:
        found.append(
            _(
                "A trick of deal %(number)s has changed hands since the count. Check the piles.",
                number=deal.number,
            )
        )
    return [*found, miscount(deal)] if deal.miscounted else found


def miscount(deal: Deal) -> Text:
    return _(
        "Deal %(number)s comes to %(points)s, not 312.", number=deal.number, points=deal.accounted
    )


def pact_line(evening: Evening, deal: Deal) -> Text | None:
    pact = deal.pact
    if pact is None:
        return None
    own, theirs = deal.sides(pact)
    names = evening.names_of(deal.four)
    players = [names[hand] for hand in pact.players]
    if pact.kind == "duel":
        opponent = names[pact.opponents[0]]
        duel = {"name": players[0], "own": own, "opponent": opponent, "theirs": theirs}
        if deal.pact_won is None:
            return _("Duel: %(name)s %(own)s, %(opponent)s %(theirs)s", **duel)
        if deal.pact_won:
            return _("%(name)s wins the duel with %(opponent)s, %(own)s to %(theirs)s.", **duel)
        return _("%(name)s loses the duel with %(opponent)s, %(own)s to %(theirs)s.", **duel)
    line = _("Partners %(names)s: %(own)s to %(theirs)s", names=players, own=own, theirs=theirs)
    if deal.pact_won is None:
        return line
    if deal.pact_won:
        return _("%(contract)s (won)", contract=line)
    return _("%(contract)s (lost)", contract=line)


def _result(evening: Evening, *notes: Text) -> Section:
    parts = _rows(evening.scores, "paper" if evening.paper else "tricks")
    rows = (*parts, Row(_("Total"), tuple(evening.totals)))
    if evening.finished:
        rows += (Row(_("Loss"), evening.losses()),)
    remarks = [verdict(evening), *notes] if evening.finished else []
    remarks += filter(
        None, (told(evening) for told in (inherited_award, stopped_early, unequal_hands))
    )
    for leaver in evening.leavers:
        took = {
            "name": evening.name_of(leaver.heir),
            "leaver": leaver.name,
            "number": leaver.at[0] + 1,
        }
        remarks.append(_("%(name)s took over from %(leaver)s before deal %(number)s.", **took))
    if evening.provisional:
        remarks.append(_("Provisional: some cards are not known."))
    remarks += map(miscount, evening.past.miscounted)
    remarks += (in_deal(deal, warnings(deal)[0]) for deal in evening.past.overfull)
    if evening.question:
        remarks.append(_("Still open: %(question)s", question=evening.question.text))
    return Section(_("The evening"), rows, tuple(remarks))


def _rows(scores: list[Score], main: str = "tricks") -> tuple[Row, ...]:
    """The main part, and each other in which anyone has points."""
    values = {part: tuple(getattr(score, part) for score in scores) for part in PARTS}
    return tuple(
        Row(PARTS[part], values[part]) for part in PARTS if part == main or any(values[part])
    )


def _notes(evening: Evening, ledger: Ledger) -> list[Text]:
    return [
        booking.told_of(evening.name_of(booking.person))
        for booking in ledger.bookings
        if booking.reason == ADJUSTMENT and not booking.struck
    ]
