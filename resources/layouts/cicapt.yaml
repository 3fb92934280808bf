extends: cic-original
title: CICAPT-IIoT2024 packet records
# Rows are reported to be single packets; the checks of the window layout are not known to hold.
checks: []
columns:
  ts: {identifier: true, means: time}
  Source IP: {identifier: true, text: true, means: source address}
  Destination IP: {identifier: true, text: true, means: destination address}
  Source Port: {identifier: true, means: source port}
  Destination Port: {identifier: true, means: destination port}
  Protocol_name: {identifier: true, text: true, means: protocol name}
  MAC: {identifier: true, text: true, means: link-layer address}
