"""A study's settings, apart from its extractors."""

from collections.abc import Container
from typing import Any, cast

from django import forms
from django.core.validators import URLValidator
from django.utils.text import slugify

from studyapp.lifecycle.editing import FROZEN_FIELDS, RESERVED_SLUGS, is_frozen, slug_taken
from studyapp.lifecycle.language_field import LanguagesField
from studyapp.lifecycle.list_fields import HostsField, QuestionsField, SegmentsField, VerdictsField
from studyapp.models import ListPolicy, Study
from studyapp.models.studies import DEFAULT_SHARE
from studyapp.studies import list_size
from studyapp.studies.completion_address import PLACEHOLDER, code_in

CROWD_FIELDS = ("declined_code", "stopped_code", "completion_url", "reward", "hourly_rate")
#: A form that lacks one of these, as an older program's does, leaves it as it is.
OPTIONAL_FIELDS = ("verdicts", "primary_measure", "primary_k", "instruction_checks")
#: The same for these, unless the form is one of our pages, which names all that it showed.
LATER_FIELDS = (
    "run_by",
    "contact",
    "languages",
    "corrections",
    "same_as",
    "additions",
    "model_judge_hosts",
    *CROWD_FIELDS,
)

#: The form's sections, and a protocol file's tables.
SECTIONS = {
    "study": ["title", "slug", "description", "run_by", "contact", "languages"],
    "lists": ["list_policy", "top_n", "order", "show_context"],
    "verdicts": ["verdicts"],
    "suggestions": ["corrections", "same_as", "additions"],
    "terms": ["instructions", "consent_text", "model_judge_hosts"],
    "judges": [
        "sign_up",
        "own_documents",
        "judges_per_document",
        "documents_per_judge",
        "reassign_after_hours",
        "completion_code",
        *CROWD_FIELDS,
    ],
    "quality": ["practice", "attention_checks", "instruction_checks", "repeats", "rate_lists", "questions"],
    "results": ["primary_measure", "primary_k", "length_segments"],
}
HEADINGS = {
    "lists": "What a review requires",
    "verdicts": "Verdicts",
    "suggestions": "What judges can say beyond a verdict",
    "terms": "Instructions and consent",
    "judges": "Judges, shared documents and crowds",
    "quality": "Practice, checks and questions",
    "results": "Primary measure and results",
}


def is_left_out(name: str, posted: Container[str]) -> bool:
    return name not in posted and (
        name in OPTIONAL_FIELDS or (name in LATER_FIELDS and f"seen-{name}" not in posted)
    )


class StudyForm(forms.ModelForm):
    languages = LanguagesField(
        label="Languages of the documents",
        required=False,
        help_text=(
            "A document in any other is refused. The pages and the practice round stay in English, and the "
            "default instructions will name what you choose."
        ),
    )
    length_segments = SegmentsField(
        help_text="The last word count of each segment in the chart by length. Longer texts form one more."
    )
    verdicts = VerdictsField(
        label="What a judge can say of a phrase",
        help_text=(
            "One a line: its label | accept, reject or neither | its meaning | its key in the API and "
            "exports. The last two are optional. Example: Can’t tell | neither | I do not know this field."
        ),
    )
    questions = QuestionsField(
        label="Background questions",
        required=False,
        help_text=(
            "One a line. Add choices like this: Your field? | biology | physics | other. Write \\| for a bar "
            "in a wording. Answers follow a corrected spelling; any other new wording is asked anew."
        ),
    )

    class Meta:
        model = Study
        fields = [name for names in SECTIONS.values() for name in names]
        field_classes = {"model_judge_hosts": HostsField}
        widgets = {
            "description": forms.Textarea(attrs={"rows": 3}),
            "instructions": forms.Textarea(attrs={"rows": 7}),
            "consent_text": forms.Textarea(attrs={"rows": 7}),
            "list_policy": forms.RadioSelect,
            "order": forms.RadioSelect,
            "primary_measure": forms.RadioSelect,
            "sign_up": forms.RadioSelect,
        }
        labels = {
            "slug": "Short name",
            "list_policy": "Phrases from each extractor",
            "primary_measure": "Compare extractors on",
            "primary_k": "k, for yield or precision at k",
            "run_by": "Who runs the study",
            "contact": "How judges can reach you",
            "corrections": "Judges can correct a phrase’s wording",
            "same_as": "Judges can mark a phrase as the same as another",
            "additions": "Judges can add a missing keyphrase",
            "model_judge_hosts": "Hosts of language models that may judge uploads",
            "top_n": "N, for the top N",
            "show_context": "Show each phrase in its sentences",
            "sign_up": "Who can take part",
            "own_documents": "Judges upload their own documents",
            "judges_per_document": "Judges for each shared document",
            "documents_per_judge": "Shared documents for each judge, at most",
            "reassign_after_hours": "Hours until an untouched review goes to another judge",
            "declined_code": "Code for declined consent",
            "stopped_code": "Code for a task that we stopped",
            "completion_url": "The platform’s completion address",
            "reward": "Reward for a crowd participant",
            "hourly_rate": "Hourly rate that you mean to pay",
            "practice": "Begin with a short practice round",
            "attention_checks": "Attention checks in each review",
            "instruction_checks": "Instruction checks in each review",
            "repeats": "Repeated phrases in each review",
            "rate_lists": "Ask for a blind rating of each whole list",
        }
        help_texts = {
            "slug": "For the study’s address and the command line. Leave it empty to take it from the title.",
            "description": "Shown on the landing page, as are the next two.",
            "contact": "An e-mail or web address. Authors want it before they upload an unpublished paper.",
            "additions": "None of these three moves the accept ratio.",
            "list_policy": (
                f"For a paper of {list_size.TYPICAL_WORDS:,} words, at {list_size.SECONDS_A_PHRASE} seconds "
                "a phrase. With one extractor, the remaining candidates are offered afterwards."
            ),
            "order": "Ranked order hints at the extractor’s view. Pooled lists are always shuffled.",
            "show_context": "Turn it off for a generator: a phrase with no sentence would give it away.",
            "consent_text": (
                "keyjury adds what withdrawing deletes, and a notice if texts leave this server. "
                "After a change here or in the instructions, judges are asked to agree again."
            ),
            "model_judge_hosts": (
                "Such as api.openai.com. The consent text then says that judges’ own uploads may go there. "
                "Shared documents need no entry."
            ),
            "primary_measure": "Choose it before judging: the first verdict freezes it.",
            "primary_k": "Where a review requires the top N, yield looks no further than N.",
            "documents_per_judge": (
                f"A crowd participant gets exactly this many. If it is empty, they get {DEFAULT_SHARE}, and "
                "other judges have no limit."
            ),
            "completion_code": "For a crowd participant who has done their share.",
            "stopped_code": "For one whom you exclude or release, or who is still at work when you close.",
            "completion_url": (
                "Leave it empty for Prolific. In another platform’s, write {code} where the code belongs."
            ),
            "reward": "In the platform’s currency, as is the next. Only the plan and the pay table use them.",
            "instruction_checks": (
                "Such as “choose Too specific for this one”. Prolific allows a rejection on this kind alone."
            ),
            "attention_checks": (
                "Unrelated phrases that a careful judge rejects. Not counted in results. A document that is "
                "not in English gets instruction checks in their place."
            ),
            "repeats": "Shown twice, to measure consistency. The second verdict is not counted in results.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.frozen = is_frozen(self.instance)
        for name in ("slug", *OPTIONAL_FIELDS):
            self.fields[name].required = False
        cast(LanguagesField, self.fields["languages"]).offer(self.instance.languages)
        self.fields["slug"].disabled = self.instance.pk is not None
        self.fields["list_policy"].widget.choices = [
            (policy.value, f"{policy.label}: {self._cost(policy)}") for policy in ListPolicy
        ]
        self.fields["top_n"].widget.attrs["data-seconds"] = list_size.SECONDS_A_PHRASE
        for name in FROZEN_FIELDS:
            self.fields[name].disabled = self.frozen

    def clean_slug(self) -> str:
        slug = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("title", ""))[:50]
        if not slug or slug in RESERVED_SLUGS:
            raise forms.ValidationError("Choose a short name of your own, in letters, digits and hyphens.")
        if self.instance.pk is None and Study.objects.filter(slug=slug).exists():
            raise forms.ValidationError(f"{slug_taken(slug)} To repeat it with its documents, copy it.")
        return str(slug)

    def clean_completion_url(self) -> str:
        if address := self.cleaned_data["completion_url"]:
            check = URLValidator(
                ["https", "http"], message="Enter a whole address that begins with https://."
            )
            check(address.replace(PLACEHOLDER, "code"))
        return str(address)

    def clean(self) -> dict[str, Any]:
        """Browsers send CRLF, which must not look like a new wording."""
        super().clean()
        for name in {"description", "instructions", "consent_text"} & self.cleaned_data.keys():
            self.cleaned_data[name] = self.cleaned_data[name].replace("\r\n", "\n")
        for name in set(OPTIONAL_FIELDS) & self.cleaned_data.keys():
            if self.cleaned_data[name] in self.fields[name].empty_values:
                self.cleaned_data[name] = getattr(self.instance, name)
        self.cleaned_data |= {
            name: getattr(self.instance, name) for name in LATER_FIELDS if is_left_out(name, self.data)
        }
        if self.cleaned_data.get("languages") == []:
            self.add_error("languages", "Choose at least one language.")
        self._check_codes()
        return self.cleaned_data

    def sections(self) -> dict[str, dict[str, Any]]:
        return {
            key: {
                "heading": HEADINGS.get(key),
                "fields": [self[name] for name in names],
                "has_errors": any(name in self.errors for name in names),
            }
            for key, names in SECTIONS.items()
        }

    def _check_codes(self) -> None:
        """A pasted address brings its code along. No other outcome may show the code that earns the pay."""
        pasted = code_in(self.cleaned_data.get("completion_url", ""))
        code = self.cleaned_data["completion_code"] = self.cleaned_data.get("completion_code") or pasted
        if pasted not in ("", code):
            self.add_error(
                "completion_url", f"It holds the code “{pasted}”, but the completion code is “{code}”."
            )
        for name in ("declined_code", "stopped_code"):
            if code and self.cleaned_data.get(name) == code:
                self.add_error(name, "This is the completion code. Give each outcome its own, or none.")

    def _cost(self, policy: ListPolicy) -> str:
        phrases = list_size.typical_phrases(policy, self.instance.top_n)
        return f"about {phrases} phrases, {list_size.minutes(phrases)} min"
