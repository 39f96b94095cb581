"""What the tests of a study's life share."""

from analysis.study.results import results
from analysis.study.selection import Selection
from studyapp.lifecycle import adding
from studyapp.lifecycle.export_options import Options
from studyapp.lifecycle.exporting import export_study
from studyapp.lifecycle.importing import import_study
from studyapp.results.frames import study_data
from studyapp.reviews.judging import Save, record_judgment, submit_review
from studyapp.reviews.progress import required_items
from tests.jobs.pending import run_pending


def numbers_of(study):
    return results(Selection(study_data(study)))


def add(study, config):
    """Returns what the admin was told that it costs."""
    candidate = adding.nominate(study, config, None)
    run_pending()
    cost = adding.cost_of(candidate, study)
    adding.confirm(study, candidate, None)
    run_pending()
    return cost


def judge_by(review, liked):
    for item in required_items(review):
        record_judgment(item, Save("accept" if item.phrase.text in liked else "too_general"))
    submit_review(review)
    return review


def exported(study, path, **options):
    path.write_bytes(b"".join(export_study(study, Options(**options))))
    return path


def reimported(study, path, **options):
    return import_study(exported(study, path, **options), None, lambda message: None)
