"""Where a study stands, for the command line."""

from studyapp.documents.overview import totals_of
from studyapp.lifecycle.adding import added_lists, extractor_names
from studyapp.lifecycle.editing import verdicts_of
from studyapp.models import Job, Origin, Study
from studyapp.results.people import judges_of, reviews_of


def summary_of(study: Study) -> dict[str, object]:
    """`verdicts` are all that it holds outside practice and pilots, whether they count or not."""
    reviews = reviews_of(study)
    return {
        "study": study.slug,
        "title": study.title,
        "state": "open" if study.is_open else "closed",
        "extractors": extractor_names(study),
        "documents": study.documents.exclude(origin=Origin.PRACTICE).count(),
        "judges": judges_of(study).count(),
        "submitted_reviews": reviews.filter(submitted_at__isnull=False).count(),
        "verdicts": verdicts_of(study).count(),
        "languages": study.languages,
    }


def standing_of(study: Study) -> dict[str, object]:
    summary, totals, lists = summary_of(study), totals_of(study), added_lists(study)
    return summary | {
        "frozen": bool(summary["verdicts"]),
        "pilots": study.pilots.count(),
        "reviews_needed": totals.reviews_needed,
        "later_reviews_needed": totals.later_reviews_needed,
        "jobs_waiting": totals.pending + lists.filter(status__in=Job.PENDING).count(),
        "jobs_failed": totals.failed + lists.filter(status=Job.Status.FAILED).count(),
    }
