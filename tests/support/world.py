"""A small league with one of everything that has an address, and secrets and awkward text planted all through it."""

import json
import re
from datetime import timedelta
from itertools import count
from urllib.parse import quote

import msgspec
import pytest
from django.contrib.auth.models import Group, User
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone
from msgspec.structs import replace

from broadcast.models import Channel, Rerun, Show, Station, Studio, YouTubeAccount
from broadcast.tape import cards, orders
from broadcast.uploads import locker
from engine import deck
from engine.charts.chart import parse_chart
from engine.log import events as ev
from engine.rules.structure import cash
from house import models as house
from house.challengers import entering
from house.integrity import evaluating, reviews
from house.integrity.contract import dataset_hash
from house.labs import registry
from house.labs.seat import entrant
from house.pit import runs as pit
from house.residents import arrivals
from house.seasons import running as seasons
from house.tournaments import opening, running
from league import models as league
from league.accounts.entry import entry_path
from league.games import log
from league.games.table import open_game
from league.minds.kinds import Entrant
from league.minds.lineup import entrant_for
from league.minds.mind import printable
from league.rooms.challenge import sit_down
from school import models as school
from school import walk
from school.bench.pack import SHIPPED
from school.bench.runs import Terms, open_run
from school.bench.sitting import sit
from school.classroom.night import hold_class
from school.matches.duplicate import open_match, settle
from school.papers.syllabus import syllabus
from school.study.tasks import solve_study
from tests.support import model_server, youtube
from tests.support.awkward import NAME, SAID
from tests.support.games import finish, logged, step
from tests.support.house import run_until
from tests.support.processes import free_port
from tests.support.rooms import CONFIG, PASSWORD, Owner, run_house
from tests.support.school import FOLDER
from tests.support.seasons import play_the_events

ROLES = "anyone", "owner", "other", "staff"
STREAM_KEY, LAB_KEY, LAB_PROMPT, PERSONA = "canary-stream", "canary-lab-key", "canary-lab-prompt", "canary-persona"
CHART = f'{FOLDER}[[preflop]]\nsituations = ["four_bet"]\ncall = "72o:0.137"\n'


class World:
    def __init__(self, model, make_video):
        self.roles = dict(zip(ROLES, map(Owner, (None, "ann", "eve", "host")), strict=True))
        self.owner, staff = self.roles["owner"], self.roles["staff"].user
        self.things = {}  # What each `$name` in an address stands for: one value, or a list.
        self.secrets = {}  # Each with the roles that may have it.
        self.cards = {}  # The same for hole cards, by the id of what would show them.
        staff.is_staff = staff.is_superuser = True
        for role in ROLES[1:]:
            self.roles[role].user.set_password(PASSWORD)
            self.roles[role].user.save()
            self.roles[role].site.force_login(self.roles[role].user)
            self.hide(self.roles[role].headers["Authorization"].split()[1], self.roles[role].user.password)
        self.hide(*league.Token.objects.values_list("digest", flat=True))
        self.add(owner=self.owner.user.id, staff=staff.id, token=self.owner.user.tokens.get().id)
        self.add(entry_link=entry_path(), password=quote(PASSWORD), typed=quote(SAID), chart=quote(FOLDER))
        self.open_the_house(model)
        self.deal_tables(model)
        self.fill_rooms()
        self.teach()
        self.go_on_air(make_video)
        self.file_records()

    def add(self, **things):
        self.things |= things

    def hide(self, *secrets, but_from=()):
        assert all(secrets)
        self.secrets |= dict.fromkeys(secrets, but_from)

    def hide_deal(self, game, hands, own_seat=None):
        """These hands' seeds and cards, and the master seed."""
        rows = league.Event.objects.filter(game=game)
        dealt = ev.each((row.event for row in rows.filter(hand__in=hands)), ev.HoleCards)
        shown = re.findall(r'"([2-9TJQKA][cdhs])"', "".join(row.body for row in rows.exclude(hand__in=hands)))
        self.cards[game.id] = {
            card: ["owner"] * (one.seat == own_seat) for one in dealt for card in one.cards if card not in shown
        }
        opened = (one for one in logged(game, ev.HandOpened) if one.setup.number in hands)
        self.hide(game.master_seed, *(deck.hand_seed(game.master_seed, one.hand_id) for one in opened))

    def open_the_house(self, model):
        run_until(4)
        season = play_the_events(6)
        assert seasons.step(season.number)
        unaired = opening.open_tournament(NAME, opening.exhibition_field(6), 0, opening.Staging(delay_s=600), True)
        assert running.step(unaired.id)
        floor, open_floor = (house.Room.objects.filter(settled=settled)[0] for settled in (True, False))
        self.hide(house.Vault.objects.get().seed, unaired.seed, open_floor.seed)
        self.add(event=season.events.last().id, unaired=unaired.id, floor=floor.id, open_floor=open_floor.id)

        self.challenger = entering.enter(parse_chart(CHART), f"-{NAME}", self.owner.user)
        published = entering.enter(parse_chart(FOLDER), "Published", None)
        house.Challenger.objects.filter(id=published.id).update(state="published")
        self.hide(self.challenger.salt, "72o:0.137")
        lab = registry.register(self.owner.user, f"@{NAME}", NAME, model.url, LAB_KEY, None)
        written = {"prompt": LAB_PROMPT, "book": FOLDER, "salt": "canary-lab-salt", "stalled": printable(SAID)}
        house.Lab.objects.update(state="grading", **written)
        self.hide(LAB_KEY, lab.locked_key)
        self.hide(LAB_PROMPT, written["salt"], but_from=["owner"])
        self.add(challenger=self.challenger.id, published=published.id, lab=lab.id, lab_url=model.url)
        self.add(resident=house.Resident.objects.get(name=NAME).id, entry=house.Entry.objects.latest("seq").seq)
        self.add(pit=pit.sit(entrant_for("machine"), size=1).id)
        house.PitRun.objects.update(name=NAME)
        house.PitAnswer.objects.update(reason=printable(SAID))

    def deal_tables(self, model):
        model.script(json.dumps({"action": "call", "reason": f"{SAID} {model_server.KEY}"}))
        caller = entrant_for("always-call")
        caller = Entrant(replace(caller.player, name=NAME), caller.recipe)
        show = open_game([caller, entrant_for("professor")], cash(9), hosted=True)
        while show.hand_number < 2:
            show = step(show)
        league.Game.objects.filter(id=show.id).update(featured=True)
        self.hide(show.master_seed, model_server.KEY)
        self.hide(PERSONA, but_from=["staff"])

        model.script(json.dumps({"action": "fold", "reason": f"{SAID} {LAB_KEY}"}))
        lab_table = finish(open_game([caller, entrant(house.Lab.objects.get())], cash(1)))
        sealed = finish(open_game([caller, self.challenger.entrant], cash(1)))
        self.hide_deal(sealed, [1])
        for card in logged(sealed, ev.HoleCards)[0].cards:  # The other seat's are on show.
            del self.cards[sealed.id][card]
        league.GradeRequest.objects.exclude(hand__game=show).delete()

        seat = run_house(sit_down(self.owner.user, ["moose"], 9).id)
        self.hide_deal(seat, [seat.hand_number], own_seat=0)
        self.add(show=show.id, lab_table=lab_table.id, sealed=sealed.id, seat=seat.id, seat_version=seat.version)
        self.add(hand_in_play=seat.hand_number, game_type=ContentType.objects.get_for_model(league.Game).id)

    def fill_rooms(self):
        """In each the owner is the host, and a rival has folded the first hand."""
        rival = Owner("rival")

        def room(**config):
            made = self.owner.create(name=SAID, visibility="public", **config)
            for player in (self.owner, rival):
                player.post(f"rooms/{made}/join", name=NAME)
            self.owner.post(f"rooms/{made}/start")
            run_house(made)
            assert rival.act(made, "fold", reason="canary-reason").status_code == 200
            self.hide_deal(game := run_house(made), [1, 2], own_seat=0)
            return game

        playing, closed, waiting = (
            room(),
            room(max_hands=1, seed_reveal_policy="private"),
            self.owner.create(seed="canary-chosen-seed", max_seats=4, name=SAID),
        )
        rival.post(f"rooms/{waiting}/join", name=SAID[:40])
        self.owner.post(f"rooms/{waiting}/house", mind="moose")
        self.hide("canary-reason", "canary-chosen-seed")
        self.add(room=playing.id, room_version=playing.version, closed=closed.id, waiting=waiting)
        show, sealed, seat = (self.things[name] for name in ("show", "sealed", "seat"))
        self.add(secret=[sealed, playing.id], finished=[show, sealed, playing.id, closed.id])
        self.add(table=[show, sealed, seat, playing.id], config=json.dumps(CONFIG | {"mode": "simulation"}))

    def teach(self):
        show = league.Game.objects.get(featured=True)
        runs = [open_run(one, terms=Terms(spots=2)) for one in (entrant_for("petey"), self.challenger.entrant)]
        assert sit(runs)
        # As if the Professor's model had sat it, which would take threads.
        call = next(row for row in show.events.all() if row.type == "model_call")
        school.Run.objects.filter(id=runs[0].id).update(recipe=show.seats.last().recipe)
        runs[0].answers.update(calls_json=msgspec.json.encode([call.event]).decode())
        match = open_match(entrant_for("petey"), entrant_for("machine"), 2)
        finish(match.first), finish(match.second), settle(match)
        lesson, _ = hold_class(timezone.now().date(), with_models=False)
        persona, said = league.Persona.objects.get(), printable(SAID)
        proposal = {"review": said, "added": said, "text": f"{persona.text} {said}", "hands": [1], "model": NAME}
        note = school.PatchNote.objects.create(pro="professor", game=show, base=persona, state="waiting", **proposal)
        spot = {"board": "Ks 8d 3c 2h", "oop": "99", "ip": "TT", "pot": 100, "stack": 10, "big_blind": 10}
        study = school.Study.objects.create(owner=self.owner.user, **spot)
        solve_study(study.id)
        taught = min(syllabus().taught)
        choice = syllabus().spots[taught].verdict.lines[0]
        self.add(run=runs[0].id, sealed_run=runs[1].id, match=match.id, pack=SHIPPED, lesson=lesson.id, day=lesson.day)
        self.add(line=school.Line.objects.get(mind="model").id, persona=persona.id, note=note.id)
        self.add(study=study.id, checked=walk.write_line([0, 0]), spot=taught + 1, choice=f"{choice.verb}-{choice.to}")

    def go_on_air(self, make_video):
        now, title = timezone.now(), " ".join(printable(SAID).split())
        show, event = league.Game.objects.get(featured=True), house.Tournament.objects.get(id=self.things["event"])
        sources = show, event, house.Room.objects.get(id=self.things["floor"])
        for source in sources:
            wanted = orders.video_of(source, "clip", number=1)
            clip = make_video(title, kind="clip")
            type(clip).objects.filter(id=clip.id).update(order=orders.key(wanted))
        video = make_video(title, description=printable(SAID), chapters=[[0, title]])
        make_video(title, kind="short")
        Station.get(), Channel.get(), Studio.objects.create(id=1, title=NAME)
        Rerun.objects.create(video=video, start=now, end=now + timedelta(hours=24))
        night = Show.objects.create(kind="cash", state="over", is_open=False, started_at=now, ended_at=now, game=show)
        channel = YouTubeAccount.objects.create(name=NAME, locked_token=locker.lock(youtube.REFRESH))
        self.hide(STREAM_KEY, youtube.CLIENT_SECRET, youtube.REFRESH, channel.locked_token)
        self.add(video=video.id, held=make_video(title, held=True).id, night=night.id)
        self.add(taped=[f"{source.get_absolute_url()}hands/1" for source in sources])
        untaped = "/games/{room}", "/champions/events/{unaired}", "/house/rooms/{open_floor}"
        self.add(untaped=[f"{address.format(**self.things)}/hands/1" for address in untaped])

    def file_records(self):
        """One row of each kind that the admin has."""
        empty = {"dataset_hash": dataset_hash([]), "size": 0, "items_json": "[]", "credits": [NAME]}
        empty |= {name: [] for name in ("gates", "labels", "actors", "spent")}
        live, _ = (house.Window.objects.create(name=use, use=use, **empty) for use in ("live", "corpus"))
        detector = evaluating.register(NAME, f"http://127.0.0.1:{free_port()}/canary-detector")
        self.hide("canary-detector", but_from=["staff"])
        reviews.take_look(self.owner.user.id)
        evaluation = evaluating.open_evaluation(live)
        imported = house.Import.objects.create(credit=SAID, hands=0, pool_json="[]")
        records = [
            *(model.objects.first() for model in (league.Event, league.GradeRequest, league.TokenDay, league.Persona)),
            *(model.objects.first() for model in (house.Lab, house.Challenger, house.Season, school.PatchNote)),
            league.Game.objects.get(id=self.things["room"]),
            league.Layer.objects.create(name="tuning", switched_on=False),
            house.Tournament.objects.get(id=self.things["unaired"]),
            school.Chore.objects.create(name="lesson", trouble=SAID),
            *(live, evaluation, imported),
        ]
        settings = [detector, Group.objects.create(name=NAME), User.objects.create_user("spare")]
        for name, rows in (("record", records), ("setting", settings)):
            lists = [row._meta.label_lower.replace(".", "/") for row in rows]
            self.add(**{f"{name}s": lists, name: [f"{at}/{row.pk}" for at, row in zip(lists, rows, strict=True)]})

        def events(table, *types):
            return list(
                league.Event.objects.filter(game=self.things[table], type__in=types).values_list("id", flat=True)
            )

        sealed = events("sealed", "hole_cards", "decided", "seed_revealed", "master_seed_revealed")
        self.cards |= {f"event/{event}/": self.cards[self.things["sealed"]] for event in sealed}
        self.add(prompt=[events(table, "model_call")[0] for table in ("show", "lab_table")], sealed_event=sealed)
        self.add(unaired_event=[events(table, "hole_cards")[-1] for table in ("seat", "room")])
        self.add(evaluation=evaluation.id, **{"import": imported.id})


@pytest.fixture
def world(db, model, make_video, short_final, settings, tmp_path, monkeypatch):
    """Petey has the awkward name, the Professor has a model, and nobody solves."""
    cast = settings.LEAGUE_CAST.read_text().replace("engine = true", "").replace('"Petey"', json.dumps(NAME))
    (tmp_path / "cast.toml").write_text(cast.replace('persona = """\n', f'persona = """\n{PERSONA}. '))
    settings.LEAGUE_CAST, settings.LEAGUE_PACE, settings.LEAGUE_TAPE = tmp_path / "cast.toml", 0, "asked"
    seeds = (deck.hand_seed("world", str(number)) for number in count())
    monkeypatch.setattr(deck, "fresh_seed", lambda: next(seeds))
    monkeypatch.setattr(arrivals, "FIELD", 30)
    monkeypatch.setattr(opening, "STACK", 500)
    (tmp_path / "card.jpg").write_bytes(b"As a worker would have drawn it.")
    monkeypatch.setattr(cards, "path_of", lambda card: tmp_path / "card.jpg")
    monkeypatch.setattr(orders, "can_render", lambda: True)
    stream = {"LEAGUE_STREAM_URL": f"rtmp://127.0.0.1:{free_port()}/app", "LEAGUE_STREAM_KEY": STREAM_KEY}
    with youtube.YouTubeServer() as google:
        for name, value in (google.env | stream | {"OPENAI_PLAYER2": NAME}).items():
            monkeypatch.setenv(name, value)
        made = World(model, make_video)
        made.hide(settings.SECRET_KEY)
        yield made
    log.opening.cache_clear()
