# Windows of the user's own captures, read directly or written by `dea-ids extract`.
extends: cic-original
ignored: [window, local_networks, capture]
columns:
  start_time: {identifier: true, means: Unix time of the window's earliest packet}
  end_time: {identifier: true, means: Unix time of the window's latest packet}
  packets: {identifier: true, means: packets in the window}
  top_source: {identifier: true, text: true, means: address that sent the most packets}
  top_destination: {identifier: true, text: true, means: address that received the most packets}
  host: {identifier: true, text: true, means: local device that the window belongs to}
