from django.urls import path, register_converter

from school.bench import views as bench
from school.book import views as book
from school.classroom import views as classroom
from school.credentials import views as credentials
from school.dataset import views as dataset
from school.days import DayConverter
from school.exam import views as exam
from school.matches.views import match_page
from school.patches import views as patches
from school.staff.views import start_page
from school.study import views as study
from school.trainer import views as trainer

register_converter(DayConverter, "day")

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
    path("school/", trainer.today, name="school"),
    path("school/spots/<int:number>/", trainer.spot_page, name="trainer-spot"),
    path("school/spots/<int:number>/act/", trainer.act, name="trainer-act"),
    path("school/spots/<int:number>/answer/", trainer.answer_page, name="trainer-answer"),
    path("school/drills/<slug:name>/", trainer.drill, name="trainer-drill"),
    path("school/record/", trainer.record_page, name="trainer-record"),
    path("school/classroom/", classroom.lesson_page, name="lesson"),
    path("school/classroom/overlay/", classroom.lesson_overlay, name="lesson-overlay"),
    path("school/classroom/<day:day>/", classroom.lesson_page, name="lesson"),
    path("school/classroom/<day:day>/overlay/", classroom.lesson_overlay, name="lesson-overlay"),
    path("school/exam/", exam.exam_page, name="exam"),
    path("school/exam/overlay/", exam.exam_overlay, name="exam-overlay"),
    path("school/exam/<day:week>/", exam.exam_page, name="exam"),
    path("school/exam/<day:week>/overlay/", exam.exam_overlay, name="exam-overlay"),
    path("school/pros/", patches.history, name="patch-notes"),
    path("school/pros/<path:key>/", patches.pupil, name="pupil"),
    path("staff/start/", start_page, name="staff-start"),
    path("book/", book.browse, name="book"),
    path("study/", study.desk, name="desk"),
    path("games/<slug:game_id>/hands/<int:number>/study/", study.from_replay, name="study-hand"),
    path("games/<slug:game_id>/hands/<int:number>/grade/", study.grade_hand, name="grade-hand"),
    path("study/<int:study_id>/", study.study_page, name="study"),
    path("study/<int:study_id>/lock/", study.lock, name="study-lock"),
    path("study/<int:study_id>/deal/", study.deal, name="study-deal"),
]
