# Dadkhah et al. 2024, Canadian Institute for Cybersecurity.
title: CICIoMT2024
layout: cic-original
lacks: [flow_duration, urg_count]
label_columns: [label, attack_type]
labels_from_names: true
ordered: true
families:
  Benign: [Benign]
  ARP_Spoofing: [ARP_Spoofing]
  MQTT-Malformed_Data: [MQTT-Malformed_Data]
  Recon: [Recon-OS_Scan, Recon-Ping_Sweep, Recon-Port_Scan, Recon-VulScan]
  MQTT-DDoS: [MQTT-DDoS-Connect_Flood, MQTT-DDoS-Publish_Flood]
  MQTT-DoS: [MQTT-DoS-Connect_Flood, MQTT-DoS-Publish_Flood]
  TCP_IP-DDoS: [TCP_IP-DDoS-ICMP, TCP_IP-DDoS-SYN, TCP_IP-DDoS-TCP, TCP_IP-DDoS-UDP]
  TCP_IP-DoS: [TCP_IP-DoS-ICMP, TCP_IP-DoS-SYN, TCP_IP-DoS-TCP, TCP_IP-DoS-UDP]
# The papers' 2 classes are the grouping `binary`, and their 19 are `label`.
groupings:
  # Six classes, with Benign.
  category:
    Spoofing: [ARP_Spoofing]
    MQTT: [MQTT-Malformed_Data, MQTT-DDoS, MQTT-DoS]
    Recon: [Recon]
    DDoS: [TCP_IP-DDoS]
    DoS: [TCP_IP-DoS]
  # Fourteen attack classes: a class that is not listed keeps its name.
  merged_floods:
    TCP_IP-ICMP: [TCP_IP-DDoS-ICMP, TCP_IP-DoS-ICMP]
    TCP_IP-SYN: [TCP_IP-DDoS-SYN, TCP_IP-DoS-SYN]
    TCP_IP-TCP: [TCP_IP-DDoS-TCP, TCP_IP-DoS-TCP]
    TCP_IP-UDP: [TCP_IP-DDoS-UDP, TCP_IP-DoS-UDP]
