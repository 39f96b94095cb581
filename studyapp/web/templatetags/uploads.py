from django import template
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict

from analysis.wording import listed

register = template.Library()


@register.filter
def file_names(files: MultiValueDict[str, UploadedFile]) -> str:
    return listed(f"“{file.name}”" for _, group in files.lists() for file in group)
