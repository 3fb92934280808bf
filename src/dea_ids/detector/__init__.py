"""The exported detector: fit, calibrate, score, explain, monitor."""
