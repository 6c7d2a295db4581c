"""Reading a table that somebody saved from a spreadsheet, for the quiz and for the member list.

`files.read` turns bytes into a `Source`, which is delimited text or a workbook. Its `table` method
finds the header that some `Columns` describe, and returns the rows below it. `views` and `commands`
have what every import shares in the admin and on the command line.
"""
