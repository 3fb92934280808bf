# The Bluetooth traffic of Dadkhah et al. 2024, Canadian Institute for Cybersecurity.
title: CICIoMT2024 (Bluetooth)
layout: cic-bluetooth
labels_from_names: true
ordered: true
families:
  Benign: [Bluetooth_Benign]
  DoS: [Bluetooth_DoS]
