# A row is the column-wise mean of one record a packet, over 10 or 100 packets. Flows and the buffer of
# frame lengths start afresh every 10 MB of capture; the buffer is also emptied after every 20th packet.
title: CIC window features, original release
checks:
  - {column: Number, min: 0, max: 19}
  - {column: Variance, min: 0, max: 1}
  - {column: Weight, min: 1, max: 361}
  - {column: Duration, min: 0, max: 255}
  - {column: TCP, min: 0, max: 1}
  - {column: Min, min: 14}
columns:
  flow_duration: {means: age of the packet's flow in seconds}
  Header_Length: {means: bytes of the packet's flow so far}
  Protocol Type: {means: mean IP protocol number}
  Duration: {quantity: mean time to live, means: time to live}
  Rate: {means: packets a second of the packet's flow}
  Srate: {means: packets a second of the packet's flow (a copy of Rate)}
  Drate: {means: always 0}
  fin_flag_number: {quantity: fin flag share, means: share of packets with the TCP FIN flag}
  syn_flag_number: {quantity: syn flag share, means: share of packets with the TCP SYN flag}
  rst_flag_number: {quantity: rst flag share, means: share of packets with the TCP RST flag}
  psh_flag_number: {quantity: psh flag share, means: share of packets with the TCP PSH flag}
  ack_flag_number: {quantity: ack flag share, means: share of packets with the TCP ACK flag}
  ece_flag_number: {quantity: ece flag share, means: share of packets with the TCP ECE flag}
  cwr_flag_number: {quantity: cwr flag share, means: share of packets with the TCP CWR flag}
  ack_count: {means: FIN packets of the flow so far}
  syn_count: {means: SYN packets of the flow so far}
  fin_count: {means: RST packets of the flow so far}
  urg_count: {means: PSH packets of the flow so far}
  rst_count: {means: ACK packets of the flow so far}
  HTTP: {quantity: HTTP share, means: share of packets on TCP port 80}
  HTTPS: {quantity: HTTPS share, means: share of packets on TCP port 443}
  DNS: {quantity: DNS share, means: share of packets on UDP port 53}
  Telnet: {quantity: Telnet share, means: share of packets on TCP port 23}
  SMTP: {quantity: SMTP share, means: share of packets on TCP port 25}
  SSH: {quantity: SSH share, means: share of packets on TCP port 22}
  IRC: {quantity: IRC share, means: share of packets on TCP port 21 (FTP)}
  TCP: {quantity: TCP share, means: share of TCP packets}
  UDP: {quantity: UDP share, means: share of UDP packets}
  DHCP: {means: share of UDP packets from port 67 or to port 68}
  ARP: {quantity: ARP share, means: share of ARP packets}
  ICMP: {quantity: ICMP share, means: share of ICMP packets}
  IGMP: {quantity: IGMP share, means: share of IGMP packets}
  IPv: {quantity: IPv share, means: share of IPv4 packets}
  LLC: {quantity: LLC share, means: share of IPv4 packets (a copy of IPv)}
  Tot sum: {means: bytes in the buffer of up to 20 frames}
  Min: {means: shortest frame in the buffer}
  Max: {means: longest frame in the buffer}
  AVG: {means: mean frame length in the buffer}
  Std: {means: standard deviation of frame lengths in the buffer}
  Tot size: {quantity: mean frame length, means: mean frame length}
  IAT: {means: gap between packets mixed with the Unix time of every 20th}
  Number: {means: frames in the buffer}
  Magnitue: {aliases: [Magnitude], means: root of twice the buffer's mean frame length}
  Radius: {means: root of twice the variance of the buffer's frame lengths}
  Covariance: {means: variance of the buffer's frame lengths}
  Variance: {means: share of packets at which the buffer's frame lengths differ}
  Weight: {means: square of the number of frames in the buffer}
