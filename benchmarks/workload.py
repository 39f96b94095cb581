"""What the web benchmarks share: papers of a chosen length, and lists of a chosen size."""

import io
import itertools
import uuid
from xml.sax.saxutils import escape

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from tests.installation import Installation
from tests.remote_judge import SAMPLE

PHRASES = 40
VERDICTS = ["accept", "too_general", "too_specific", "nonsense"]


def paragraphs(words: int) -> list[str]:
    """Repeat the sample paper's paragraphs up to a length. The last one makes each text a new document."""
    prose = [" ".join(block.split()) for block in SAMPLE.split("\n\n") if len(block.split()) > 20]
    chosen: list[str] = []
    for paragraph in itertools.cycle(prose):
        if sum(len(each.split()) for each in chosen) >= words:
            break
        chosen.append(paragraph)
    return [*chosen, f"This is copy {uuid.uuid4().int}."]


def pdf(words: int) -> bytes:
    file, style = io.BytesIO(), getSampleStyleSheet()["BodyText"]
    SimpleDocTemplate(file).build([Paragraph(escape(paragraph), style) for paragraph in paragraphs(words)])
    return file.getvalue()


def require_verdicts(site: Installation, count: int) -> None:
    site.shell(f"from studyapp.models import Study; Study.objects.update(list_policy='top', top_n={count})")
