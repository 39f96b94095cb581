from django import forms

from studyapp.models import Role

CROWD = "crowd"
MAX_USES = 1_000_000


class InvitationForm(forms.Form):
    kind = forms.ChoiceField(
        choices=[
            (Role.JUDGE.value, "Judges"),
            (CROWD, "A crowd platform"),
            (Role.RESEARCHER.value, "A researcher"),
            (Role.ADMIN.value, "An admin"),
        ],
    )
    max_uses = forms.IntegerField(required=False, min_value=1, max_value=MAX_USES)
    label = forms.CharField(required=False, max_length=100)
