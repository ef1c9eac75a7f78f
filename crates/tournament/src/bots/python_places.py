"""Prints where this Python is, and where it imports from. It runs under Python 2.7 and 3.

Each line is a word and a path.
"""

import sys

# The current folder may hold an entrant's own `json.py`.
sys.path[:] = [folder for folder in sys.path if folder]

import glob
import json
import os
import site


def say(word, path):
    # type: (str, str) -> None
    line = "\n%s %s\n" % (word, path)
    os.write(1, line if isinstance(line, bytes) else os.fsencode(line))


def say_editable_projects(folder):
    # type: (str) -> None
    """`pip install --editable` notes each project's folder, as PEP 610 says."""
    for record in glob.glob(os.path.join(folder, "*.dist-info", "direct_url.json")):
        try:
            with open(record) as file:
                source = json.load(file)
            if source["dir_info"]["editable"]:
                say("imports", __import__("urllib.parse").parse.unquote(source["url"][7:]))
        except (EnvironmentError, ImportError, KeyError, ValueError):
            pass


say("program", sys.executable)
for name in ("prefix", "exec_prefix", "base_prefix", "base_exec_prefix", "real_prefix"):
    say("prefix", getattr(sys, name, sys.prefix))
if getattr(site, "ENABLE_USER_SITE", False):
    say("user_base", site.USER_BASE or "")
for folder in sys.path:
    say("imports", folder)
    say_editable_projects(folder)
