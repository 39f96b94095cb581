"""The shapes of the API's requests and answers."""

from collections.abc import Callable
from functools import cache
from typing import Any

from rest_framework import serializers

from analysis.study.verdicts import MAX_KEY_LENGTH, SIDES
from extractor import languages
from extractor.readers.cleaning import clean_text
from studyapp.models import Document
from studyapp.reviews.amendments import MAX_WORDING_LENGTH
from studyapp.reviews.judging import MAX_COMMENT_LENGTH


def parse(serializer_class: Callable[[], serializers.Serializer], data: Any) -> dict[str, Any]:
    return dict(_validator(serializer_class).run_validation({} if data is None else data))


@cache
def _validator(serializer_class: Callable[[], serializers.Serializer]) -> serializers.Serializer:
    """Validating keeps no state, and building a serializer's fields costs more than storing a verdict."""
    return serializer_class()


class ProseField(serializers.CharField):
    """People's own words: broken characters are cleaned, so that they cost nobody a verdict."""

    def to_internal_value(self, data: Any) -> str:
        return clean_text(super().to_internal_value(data))


class JoinSerializer(serializers.Serializer):
    consent = serializers.BooleanField(help_text="Must be true.")
    allows_training = serializers.BooleanField(required=False, allow_null=True)
    version = serializers.IntegerField(
        required=False, help_text="The version of the terms that was read; 409 if they have changed since."
    )
    invitation = serializers.CharField(
        required=False, help_text="The secret in an invitation link for judges."
    )

    def validate_consent(self, consent: bool) -> bool:
        if not consent:
            raise serializers.ValidationError("Taking part needs your consent.")
        return consent


class JoinedSerializer(serializers.Serializer):
    token = serializers.CharField()
    judge = serializers.CharField(help_text="The judge's pseudonym.")


class ScaleSerializer(serializers.Serializer):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    meaning = serializers.CharField()
    counts_as = serializers.ChoiceField(SIDES)


class TermsSerializer(serializers.Serializer):
    title = serializers.CharField(source="study.title")
    open = serializers.BooleanField(source="study.is_open")
    version = serializers.IntegerField()
    instructions = serializers.CharField()
    consent_text = serializers.CharField()
    verdicts = ScaleSerializer(source="study.verdicts", many=True)
    corrections = serializers.BooleanField(source="study.corrections")
    same_as = serializers.BooleanField(source="study.same_as")
    additions = serializers.BooleanField(source="study.additions")
    languages = serializers.ListField(
        source="study.languages", child=serializers.CharField(), help_text="The codes of those that it takes."
    )


class FileOrTextSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, allow_empty_file=True)
    text = ProseField(required=False, trim_whitespace=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"file": "Send either a multipart `file` or a `text`."})
        return attrs


class UploadSerializer(FileOrTextSerializer):
    authored = serializers.BooleanField(
        required=False, allow_null=True, help_text="Whether the judge wrote it."
    )


class ExtractSerializer(FileOrTextSerializer):
    model = serializers.CharField(required=False, max_length=10_000)
    top = serializers.IntegerField(required=False, min_value=1, max_value=1_000_000)
    language = serializers.CharField(
        required=False, max_length=100, help_text="Such as fr. By default it is detected."
    )

    def validate_language(self, text: str) -> str:
        try:
            return languages.parse(text)
        except languages.UnknownLanguage as error:
            raise serializers.ValidationError(str(error)) from None


class RankedPhraseSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    phrase = serializers.CharField()
    score = serializers.FloatField(allow_null=True)


class ExtractionSerializer(serializers.Serializer):
    file = serializers.CharField()
    model = serializers.CharField(help_text="The one that ranked.")
    words = serializers.IntegerField()
    phrases = RankedPhraseSerializer(many=True)
    language = serializers.CharField()


class DocumentStatusSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    status = serializers.ChoiceField(Document.Status.choices)


class VerdictSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    verdict = serializers.CharField(allow_null=True)
    comment = serializers.CharField()
    correction = serializers.CharField()
    same_as = serializers.UUIDField(allow_null=True)
    version = serializers.IntegerField()


class PhraseSerializer(VerdictSerializer):
    text = serializers.CharField(help_text="Show it whole: an instruction check says here what to choose.")


class WordingSerializer(serializers.Serializer):
    text = ProseField(max_length=MAX_WORDING_LENGTH)


class AdditionSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    text = serializers.CharField()


class AddedSerializer(AdditionSerializer):
    listed = serializers.BooleanField(help_text="The judge's list has this phrase, and `id` is its own.")


class TextSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    title = serializers.CharField()
    words = serializers.IntegerField()
    language = serializers.CharField()
    text = serializers.CharField(
        help_text="As the extractors got it: the title first, a blank line between blocks."
    )


class DocumentSerializer(DocumentStatusSerializer):
    error = serializers.CharField(allow_null=True)
    advice = serializers.CharField(allow_null=True)
    words = serializers.IntegerField(allow_null=True)
    language = serializers.CharField(allow_null=True, help_text="Its code, once it has been read.")
    round = serializers.IntegerField(
        help_text="A later round holds only the phrases that are still to judge."
    )
    submitted = serializers.BooleanField()
    phrases = PhraseSerializer(
        many=True, help_text="The list that the review requires, in the judge's order."
    )
    extras = PhraseSerializer(many=True, help_text="Further candidates that the judge asked for.")
    added = AdditionSerializer(many=True, help_text="Keyphrases that the judge missed in the list.")


class UndoSerializer(serializers.Serializer):
    operation = serializers.CharField(required=False, max_length=64, help_text="A retry repeats it.")
    version = serializers.IntegerField(required=False, min_value=0, help_text="The version last seen.")
    active_ms = serializers.IntegerField(required=False, min_value=0, help_text="Time spent on this verdict.")


class JudgmentSerializer(UndoSerializer):
    verdict = serializers.CharField(
        max_length=MAX_KEY_LENGTH, trim_whitespace=False, help_text="The key of one of the study's verdicts."
    )
    comment = ProseField(required=False, allow_blank=True, max_length=MAX_COMMENT_LENGTH)
    correction = ProseField(
        required=False, allow_blank=True, allow_null=True, max_length=MAX_WORDING_LENGTH,
        help_text="The wording that the judge would use.",
    )  # fmt: skip
    same_as = serializers.UUIDField(
        required=False, allow_null=True, help_text="The phrase of the list that this repeats."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Leaving one out keeps it, and null takes it back."""
        return attrs | {name: str(attrs[name] or "") for name in ("correction", "same_as") if name in attrs}
