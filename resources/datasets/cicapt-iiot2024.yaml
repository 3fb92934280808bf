# Ghiasvand et al. 2024, Canadian Institute for Cybersecurity. Described from its users' public reports.
title: CICAPT-IIoT2024
layout: cicapt
requires: [subLabel]
label_columns: [label, subLabel, subLabelCat]
ordered: true
families:
  Benign: [Benign]
  APT: [APT]
spellings: {"0": Benign, "1": APT}
