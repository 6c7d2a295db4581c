"""Entering conditional moves in a tab, as a player does."""

from playwright.sync_api import expect


def open_plan(tab):
    """From the match page, unless the tab is planning already."""
    if not tab.find(".planning").count():
        tab.find("#plan-ahead").click()
    expect(tab.find(".planning")).to_have_count(1)


def enter_line(tab, line):
    """Play these moves on the plan's board, after whatever is on it."""
    open_plan(tab)
    for cell in line.split():
        tab.take(cell)
        expect(tab.find(f"#{cell}.planned")).to_be_visible()


def save_line(tab, line):
    """Enter a line such as "b3 c3" and save it. The tab stays on the plan's page."""
    enter_line(tab, line)
    tab.find("#save-line, #replace-line").click()
    expect(tab.find(f"#show-{'-'.join(line.split())}")).to_be_visible()
