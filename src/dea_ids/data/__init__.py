"""Read files, recognise data sets, draw pools."""
