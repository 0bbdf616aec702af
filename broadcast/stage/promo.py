"""A season's promo. Its facts are the aired events' and the hall of champions'; it never opens the final's game."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from broadcast.overlay import studio
from broadcast.tape import words
from broadcast.tape.edit import TICK_MS, EditList, Kind, Line, Row
from broadcast.tape.script import caller
from broadcast.tape.timeline import BREATH_MS, HOLD_MS, Timeline, Timer, reading_time
from broadcast.tape.titles import LEAGUE
from broadcast.templatetags.poker import played_by
from engine.frames import Frame, SeatView
from engine.log.events import Player
from engine.rules.structure import sit_n_go
from house.models import Season
from house.seasons.running import EVENTS
from house.seasons.standings import seats, standings
from league.minds.cast import cast

PROMO_MS = 30_000
SERIES = "Tournament of Champions"
LEADERS = 6


class Card(NamedTuple):
    kind: Kind
    about: dict[str, Any]
    says: str
    table: Frame | None = None  # Or else the last one stays.


def promo_edit(season: Season, timer: Timer = reading_time) -> EditList:
    cards = [card for make in (_title, _tally, _finalists, _leaders, _champion, _next) if (card := make(season))]
    description = f"{season} of the {SERIES}. Every figure is read from the record. Play money only."
    tape = Timeline(EditList(title=f"{SERIES}: {season}", description=description, tournament=SERIES), timer)
    spare = (PROMO_MS - sum(HOLD_MS[card.kind] for card in cards)) // (TICK_MS * len(cards)) * TICK_MS
    for card in cards:
        tape.cut(card.kind, **card.about)
        ends = PROMO_MS if card is cards[-1] else tape.now + HOLD_MS[card.kind] + spare
        if card.table:
            tape.show(card.table)
        if card.kind in ("title", "champion"):
            tape.sting()
        tape.say(*_fitting(caller(card.says), timer, ends - tape.now))
        tape.now = ends
    tape.edit.poster_ms = 2000
    return tape.finish()


def _fitting(line: Line, timer: Timer, ms: int) -> list[Line]:
    """The length is fixed, and each card reads well enough without its line."""
    return [line] if 1000 * timer(line) + BREATH_MS <= ms else []


def _aired(players: list[Player]) -> list[Player]:
    censor = studio.censor()
    return [censor.player(player, seat) for seat, player in enumerate(players)]


def _table(players: list[Player], standing: int | None = None) -> Frame:
    """Bare of chips, since no hand is being shown."""
    views = [SeatView(player, 0, "in" if standing in (None, at) else "out") for at, player in enumerate(players)]
    return Frame("", "tournament", views, sit_n_go().levels[0])


def _title(season: Season) -> Card:
    seated = [one.player for one in seats(season)]
    pros = [Player(pro.name, pro.colour, pro.emblem, "chart", "") for pro in cast().values()]
    about = {"kicker": SERIES, "heading": str(season), "caption": f"{EVENTS} events, each for a seat at the final"}
    return Card("title", about, f"The {SERIES}.", _table(_aired(seated) if seated[1:] else pros[:10]))


def _tally(season: Season) -> Card:
    ended = season.events.filter(closed_at__isnull=False, called_off=False)
    if hands := list(ended.values_list("aired_hands", flat=True)):
        played = words.count(len(hands), "event")
        about = {"heading": played, "caption": f"{sum(hands):,} hands", "kicker": f"Fields of {season.entrants}"}
        return Card("level_up", about, f"{played} played.")
    about = {"heading": "Every event", "caption": f"{season.entrants} players", "kicker": "One seat at the final"}
    return Card("level_up", about, f"Fields of {season.entrants}.")


def _finalists(season: Season) -> Card | None:
    if len(seated := seats(season)) < 2:
        return None
    rows = tuple(
        Row(player.name, f"{words.placed(one.place or 0)} place", one.tournament.name, player)
        for one, player in zip(seated, _aired([one.player for one in seated]), strict=True)
    )
    says = f"{len(rows)} players have won a seat at the final."
    return Card("set", {"heading": "The final table" + " so far" * (len(rows) < EVENTS), "rows": rows}, says)


def _leaders(season: Season) -> Card | None:
    if not (top := [one for one in standings(season)[:LEADERS] if one.points]):
        return None
    censor = studio.censor()
    rows = tuple(
        Row(
            name := censor.name(one.who.name),
            f"{one.points:g}",
            "points",
            replace(one.who.player, name=name, label=""),
            one.points / top[0].points,
        )
        for one in top
    )
    leads = "shares the lead" if top[1:] and top[1].points == top[0].points else "leads"
    about = {"kicker": str(season), "heading": "The points race", "rows": rows}
    return Card("standings", about, f"{rows[0].label} {leads} on points.")


def _champion(season: Season) -> Card | None:
    """A champion is written down only once the final's last hand has aired."""
    crowned = Season.objects.filter(number__lte=season.number, champion__isnull=False).first()
    if crowned is None:
        return None
    seated = seats(crowned)
    seat = [one.resident_id for one in seated].index(crowned.champion_id)
    players = _aired([one.player for one in seated])
    name = players[seat].name
    about = {"seat": seat, "player": players[seat], "kicker": f"{crowned} champion", "heading": name}
    about["caption"] = played_by(players[seat])
    says = f"{name} {'is the champion' if crowned == season else 'won the last title'}."
    return Card("champion", about, says, _table(players, standing=seat))


def _next(season: Season) -> Card:
    if not season.is_open:
        heading = "Every hand is on the record" if season.champion_id else "The season was called off"
    elif season.game_id:
        heading = "The final is on the air"
    elif season.final_set:
        heading = (
            f"The final: {season.airs_at.day} {season.airs_at:%B, %H:%M} UTC" if season.airs_at else "The final is next"
        )
    else:
        heading = f"{words.count(EVENTS - len(seats(season)), 'seat')} still to be won"
    prize = f"{season.prize:,} chips to the champion · " * (season.is_open and season.prize > 0)
    return Card("outro", {"kicker": LEAGUE, "heading": heading, "caption": f"{prize}Play money only"}, f"The {LEAGUE}.")
