extends: ciciot2023
title: CICIoT2023 (revised release)
layout: cic-revised
lacks: []
labels_from_names: true
# The files of one class are in capture order; the merged files are shuffled.
ordered: true
sibling: ciciomt2024-revised
