# CICIoMT2024's header over other quantities: CIC publishes only captures of the Bluetooth traffic, and these
# rows come from a third party's extractor. Most columns are always 0.
title: Bluetooth window features
checks:
  - {column: Weight, max: 0}
  - {column: Duration, max: 0}
  - {column: TCP, max: 0}
  - {column: Number, min: 1}
columns:
  Header_Length:
  Protocol Type:
  Duration:
  Rate:
  Srate:
  Drate:
  fin_flag_number:
  syn_flag_number:
  rst_flag_number:
  psh_flag_number:
  ack_flag_number:
  ece_flag_number:
  cwr_flag_number:
  ack_count:
  syn_count:
  fin_count:
  rst_count:
  HTTP:
  HTTPS:
  DNS:
  Telnet:
  SMTP:
  SSH:
  IRC:
  TCP:
  UDP:
  DHCP:
  ARP:
  ICMP:
  IGMP:
  IPv:
  LLC:
  Tot sum: {means: bytes of the capture so far}
  Min:
  Max:
  AVG:
  Std:
  Tot size:
  IAT:
  Number: {means: a running count of packets}
  Magnitue:
  Radius:
  Covariance:
  Variance:
  Weight:
