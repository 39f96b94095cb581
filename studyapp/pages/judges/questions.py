"""A judge's pages for the background questions, the practice round and the rating of lists."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from studyapp.core.access import own_assignment_or_404, own_participant
from studyapp.pages.judges.question_forms import BackgroundForm, RatingsForm
from studyapp.reviews import practice, ratings
from studyapp.reviews.introduction import introduction_due
from studyapp.reviews.unrated import is_to_rate
from studyapp.studies.background import record_answers, unasked
from studyapp.web.flash_messages import refusal_shown


@login_required
def background(request: HttpRequest, slug: str) -> HttpResponse:
    judge = own_participant(request.user, slug)
    questions, posted = unasked(judge), request.POST if request.method == "POST" else None
    if not questions or (posted is None and introduction_due(judge) != "background"):
        if posted is not None:
            messages.info(request, "No question is open any more, so these answers were not stored.")
        return redirect(judge.study)
    form = BackgroundForm(posted, questions=questions)
    if form.is_valid():
        with refusal_shown(request):
            record_answers(judge, form.answers(), request.POST.get("seen"))
            return redirect(judge.study)
    context = {"study": judge.study, "judge": judge, "form": form, "questions": questions}
    return render(request, "judges/background.html", context)


@login_required
def practise(request: HttpRequest, slug: str) -> HttpResponse:
    judge = own_participant(request.user, slug)
    if not judge.study.practice:
        return redirect(judge.study)
    with refusal_shown(request):
        review = practice.practice_review(judge)
        if request.method == "POST":
            practice.answer(review, request.POST)
            return redirect("practice", slug)
        exercises = practice.exercises_of(review)
        context = {
            "study": judge.study,
            "document": review.document,
            "blocks": review.document.as_read.kept_blocks,
            "exercises": exercises,
            "to_try_again": sum(exercise.is_open for exercise in exercises if exercise.given),
            "finished": review.submitted_at is not None,
            "verdicts": judge.study.scale,
        }
        return render(request, "judges/practice.html", context)
    return redirect(judge.study)


@login_required
def rate_lists(request: HttpRequest, document_id: UUID) -> HttpResponse:
    review = own_assignment_or_404(request.user, document_id)
    posted = request.POST if request.method == "POST" else None
    if posted is None and not is_to_rate(review):
        return redirect("review", document_id)
    if posted is None and review.judge.must_agree:
        return redirect("join", review.judge.study.slug)
    form = RatingsForm(posted, lists=ratings.lists_to_rate(review))
    if form.is_valid():
        with refusal_shown(request):
            ratings.rate(review, form.ratings())
            return redirect("review-summary", document_id)
    if not is_to_rate(review):
        return redirect("review", document_id)
    context = {"study": review.judge.study, "judge": review.judge, "document": review.document, "form": form}
    return render(request, "judges/ratings.html", context)


urlpatterns = [
    path("studies/<slug:slug>/background/", background, name="background"),
    path("studies/<slug:slug>/practice/", practise, name="practice"),
    path("documents/<uuid:document_id>/lists/", rate_lists, name="review-lists"),
]
