"""Get a pro's answer: from the record if it has given one, else from its model, else from its rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from engine.errors import InputError
from house.desk.models import Choice
from house.floor import fence
from house.floor.models import Floor
from house.questions import Question, Reply, speaker_for
from house.residents.models import Resident
from league import environment as env
from league.minds.cast import cast
from league.minds.lineup import entrant_for
from league.minds.mind import CannotPlayError

LEASE = timedelta(seconds=15)


class Desk:
    def __init__(self, hour: int, with_models: bool) -> None:
        self.hour, self.day = hour, hour // 24
        slots = enumerate(cast().items(), 1) if with_models else ()
        self.voiced = {key for slot, (key, pro) in slots if pro.persona and env.text(f"OPENAI_PLAYER{slot}")}

    def ask(self, pro: Resident, name: str, question: Question, by_rules: Reply) -> Choice:
        if pro.cast_key not in self.voiced:
            return self._known(pro, name) or self._keep(pro, name, by_rules)
        with _lease():
            return self._known(pro, name) or self._consult(pro, name, question, by_rules)

    def _consult(self, pro: Resident, name: str, question: Question, by_rules: Reply) -> Choice:
        try:
            speaker = speaker_for(entrant_for(pro.cast_key))
            model, reply = (speaker.model, speaker.answer(question, _renew)) if speaker else ("", by_rules)
        except (CannotPlayError, InputError):
            model, reply = "", Reply("", 0, "its model could not be asked", "fallback")
        if reply.how == "fallback":
            return self._keep(pro, name, by_rules._replace(how="fallback"), model, reply.reason)
        return self._keep(pro, name, reply, model)

    def _known(self, pro: Resident, name: str) -> Choice | None:
        return Choice.objects.filter(day=self.day, question=name, resident=pro).first()

    def _keep(self, pro: Resident, name: str, reply: Reply, model: str = "", trouble: str = "") -> Choice:
        answer = reply._asdict() | {"model": model[:200], "trouble": trouble}
        with fence.before(self.hour):
            return Choice.objects.get_or_create(answer, day=self.day, question=name, resident=pro)[0]


@contextmanager
def _lease() -> Iterator[None]:
    """Keeps two workers from paying for the same answer."""
    if not Floor.objects.exclude(leased_until__gt=timezone.now()).update(leased_until=timezone.now() + LEASE):
        raise fence.OvertakenError
    try:
        yield
    finally:
        Floor.objects.update(leased_until=None)


def _renew() -> None:
    Floor.objects.update(leased_until=timezone.now() + LEASE)
