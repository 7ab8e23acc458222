import json
import sys

import django
from django import forms
from django.conf import settings
from django.template.loader import render_to_string

settings.configure(TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["templates"]}])
django.setup()


class Contact(forms.Form):
    name = forms.CharField()


print(render_to_string(f"{sys.argv[1]}.html", {**json.load(sys.stdin), "form": Contact()}))
