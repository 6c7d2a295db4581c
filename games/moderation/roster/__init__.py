"""The club's list of members: reading it from a spreadsheet, and writing it to one."""
