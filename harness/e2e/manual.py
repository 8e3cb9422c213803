"""Reads the commands of a page of the manual, and the output that it shows."""

import re


def blocks_in(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```$", page.read_text(), re.M | re.S)


def examples_in(page):
    return "".join(blocks_in(page, "sh"))


def assert_shown_output(page, printed):
    for shown in blocks_in(page, "console"):
        assert shown in printed, f"{page.name} shows:\n{shown}\nIt printed:\n{printed}"
