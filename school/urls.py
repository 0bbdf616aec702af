from django.urls import path

from school.bench import views as bench
from school.book import views as book
from school.credentials import views as credentials
from school.dataset import views as dataset
from school.matches.views import match_page
from school.staff.views import start_page
from school.study import views as study

urlpatterns = [
    path("bench/", bench.leaderboard, name="bench"),
    path("bench/<slug:run_id>/", bench.run_page, name="bench-run"),
    path("bench/<slug:run_id>.<slug:format>", bench.download, name="bench-download"),
    path("bench/<slug:run_id>/<int:number>/", bench.transcript, name="bench-spot"),
    path("bench/<slug:run_id>/<slug:score>/", bench.answers, name="bench-score"),
    path("matches/<slug:match_id>/", match_page, name="match"),
    path("credentials/", credentials.credentials_page, name="credentials"),
    path("credentials/<slug:line_id>/", credentials.profile, name="profile"),
    path("data/", dataset.dataset_page, name="dataset"),
    path("data/decisions.<slug:format>", dataset.download, name="dataset-download"),
    path("staff/start/", start_page, name="staff-start"),
    path("book/", book.browse, name="book"),
    path("study/", study.desk, name="desk"),
    path("games/<slug:game_id>/hands/<int:number>/study/", study.from_replay, name="study-hand"),
    path("games/<slug:game_id>/hands/<int:number>/grade/", study.grade_hand, name="grade-hand"),
    path("study/<int:study_id>/", study.study_page, name="study"),
    path("study/<int:study_id>/lock/", study.lock, name="study-lock"),
    path("study/<int:study_id>/deal/", study.deal, name="study-deal"),
]
