from django.urls import path

from school.book import views as book
from school.study import views as study

urlpatterns = [
    path("book/", book.browse, name="book"),
    path("study/", study.desk, name="desk"),
    path("study/hands/<int:hand_id>/", study.from_replay, name="study-hand"),
    path("study/hands/<int:hand_id>/grade/", study.grade_hand, name="grade-hand"),
    path("study/<int:study_id>/", study.study_page, name="study"),
    path("study/<int:study_id>/lock/", study.lock, name="study-lock"),
    path("study/<int:study_id>/deal/", study.deal, name="study-deal"),
]
