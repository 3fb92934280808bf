# Captures, and the tables that `dea-ids extract` writes.
title: your own traffic
layout: own-original
requires: [window, start_time]
labels_from_names: true
open_labels: true
ordered: true
families:
  Benign: [Benign]
