import json
import sys

from jinja2 import Environment, FileSystemLoader

templates = Environment(loader=FileSystemLoader("templates"), autoescape=True)
print(templates.get_template(f"{sys.argv[1]}.html").render(json.load(sys.stdin)))
