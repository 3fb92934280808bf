# A row describes a window of packets. Most names are those of the original release, for other quantities.
title: CIC window features, revised release
checks:
  - {column: Number, min: 1, whole: true}
  - {column: Protocol Type, min: 0, max: 255, whole: true}
  - {column: AVG, equals: Tot size}
  - {column: Time_To_Live, min: 0, max: 255}
  - {column: TCP, min: 0, max: 1}
  - {column: Header_Length, min: 0, max: 60}
  - {column: Min, min: 14, whole: true}
columns:
  Header_Length: {means: mean TCP or UDP header length}
  Protocol Type: {means: most frequent IP protocol number}
  Time_To_Live: {quantity: mean time to live, aliases: [Duration], means: time to live}
  Rate: {means: packets a second in the window}
  fin_flag_number: {quantity: fin flag share, means: share of packets with the TCP FIN flag}
  syn_flag_number: {quantity: syn flag share, means: share of packets with the TCP SYN flag}
  rst_flag_number: {quantity: rst flag share, means: share of packets with the TCP RST flag}
  psh_flag_number: {quantity: psh flag share, means: share of packets with the TCP PSH flag}
  ack_flag_number: {quantity: ack flag share, means: share of packets with the TCP ACK flag}
  ece_flag_number: {quantity: ece flag share, means: share of packets with the TCP ECE flag}
  cwr_flag_number: {quantity: cwr flag share, means: share of packets with the TCP CWR flag}
  ack_count: {means: ACK packets in the window}
  syn_count: {means: SYN packets in the window}
  fin_count: {means: FIN packets in the window}
  rst_count: {means: RST packets in the window}
  HTTP: {quantity: HTTP share, means: share of packets on TCP port 80}
  HTTPS: {quantity: HTTPS share, means: share of packets on TCP port 443}
  DNS: {quantity: DNS share, means: share of packets on UDP port 53}
  Telnet: {quantity: Telnet share, means: share of packets on TCP port 23}
  SMTP: {quantity: SMTP share, means: share of packets on TCP port 25}
  SSH: {quantity: SSH share, means: share of packets on TCP port 22}
  IRC: {quantity: IRC share, means: share of packets on TCP port 21 (FTP)}
  TCP: {quantity: TCP share, means: share of TCP packets}
  UDP: {quantity: UDP share, means: share of UDP packets}
  DHCP: {means: share of UDP packets on port 67 or 68}
  ARP: {quantity: ARP share, means: share of ARP packets}
  ICMP: {quantity: ICMP share, means: share of ICMP packets}
  IGMP: {quantity: IGMP share, means: share of IGMP packets}
  IPv: {quantity: IPv share, means: share of IPv4 packets}
  LLC: {quantity: LLC share, means: share of IPv4 packets (a copy of IPv)}
  Tot sum: {means: bytes in the window}
  Min: {means: shortest frame in the window}
  Max: {means: longest frame in the window}
  AVG: {means: mean frame length in the window (a copy of Tot size)}
  Std: {means: standard deviation of frame lengths in the window}
  Tot size: {quantity: mean frame length, means: mean frame length}
  IAT: {means: mean gap between packets in seconds}
  Number: {means: packets in the window}
  Variance: {means: variance of frame lengths in the window}
