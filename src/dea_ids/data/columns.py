"""The columns that the reader adds to every row."""

BENIGN = "Benign"
"""The family of benign rows, in every data set."""
LABEL, FAMILY, FILE, ROW = "label", "family", "file", "row"
"""`row` counts a file's data rows from 0, without its header, titles and empty rows."""
ADDED = (LABEL, FAMILY, FILE, ROW)

# What a window of a capture has besides its features.
START_TIME, END_TIME, PACKETS = "start_time", "end_time", "packets"
TOP_SOURCE, TOP_DESTINATION, HOST = "top_source", "top_destination", "host"
WINDOW, LOCAL_NETWORKS, CAPTURE = "window", "local_networks", "capture"
"""What `extract` adds, so that its file says how it was made."""
