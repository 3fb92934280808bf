"""The columns that the reader adds to every row."""

BENIGN = "Benign"
"""The family of benign rows, in every data set."""
LABEL, FAMILY, FILE, ROW = "label", "family", "file", "row"
"""`row` counts a file's data rows from 0, without its header, titles and empty rows."""
ADDED = (LABEL, FAMILY, FILE, ROW)
