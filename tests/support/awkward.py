"""Names and model text that would do harm if they were read as anything but text, and the checks that they were not."""

import csv
import io
import json
import re
from xml.etree import ElementTree

from icalendar import Calendar

NAME = """=<xss>"xss='xss=%{-->"""
SAID = f"-</script>{NAME};=xss\r\n\nX-XSS:1 [/b]{{0}} \x1b[2J\u202e\uffff"
JSON_BLOCK = re.compile(r'<script [^>]*type="application/json"[^>]*>(.*?)</script>', re.DOTALL)
MARKUP = re.compile(r"""<xss|["']xss=|<script(?![^>]* src=)|<[^<>]* on[a-z]+=["']""")


def faults_in_page(text):
    for block in JSON_BLOCK.findall(text):
        json.loads(block)
    return MARKUP.findall(JSON_BLOCK.sub("", text))


def faults_in_csv(text):
    """As a spreadsheet reads it, with either separator. A negative number is no formula."""
    rows = (row for sign in ",;" for row in csv.reader(io.StringIO(text, newline=""), delimiter=sign))
    return [cell for row in rows for cell in row if re.match(r"[=+@]|-(?![\d.]+\Z)", cell)]


def faults_in_calendar(text):
    return [name for part in Calendar.from_ical(text).walk() for name in part if "XSS" in name]


def faults_in_xml(text):
    return list(ElementTree.fromstring(text).iter("xss"))


FAULTS = {
    "text/html": faults_in_page,
    "text/csv": faults_in_csv,
    "text/calendar": faults_in_calendar,
    "application/xml": faults_in_xml,
}
