from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from engine.errors import InputError
from league.minds.cast import cast
from school.bench.runs import QUICK_REFERENCES
from school.staff.forms import MatchForm, RunForm, TableForm

FORMS = {"table": TableForm, "match": MatchForm, "run": RunForm}


@staff_member_required
def start_page(request: HttpRequest) -> HttpResponse:
    sent = request.POST.get("start")
    forms = {name: form(request.POST if name == sent else None, prefix=name) for name, form in FORMS.items()}
    if sent in forms and forms[sent].is_valid():
        try:
            return redirect(forms[sent].start())
        except InputError as error:
            forms[sent].add_error(None, str(error))
    minds = dict.fromkeys(["model:", "agent:http://", *cast(), "engine", *QUICK_REFERENCES])
    return render(request, "school/start.html", {"forms": forms, "minds": minds})
