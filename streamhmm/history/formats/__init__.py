"""One module per format. Each has `recognise`, which gives a Format if the file is of its kind."""
