# Neto et al. 2023, Canadian Institute for Cybersecurity.
title: CICIoT2023 (original release)
layout: cic-original
lacks: [IGMP]
families:
  Benign: [BenignTraffic]
  DDoS:
    - DDoS-ACK_Fragmentation
    - DDoS-HTTP_Flood
    - DDoS-ICMP_Flood
    - DDoS-ICMP_Fragmentation
    - DDoS-PSHACK_Flood
    - DDoS-RSTFINFlood
    - DDoS-SlowLoris
    - DDoS-SYN_Flood
    - DDoS-SynonymousIP_Flood
    - DDoS-TCP_Flood
    - DDoS-UDP_Flood
    - DDoS-UDP_Fragmentation
  DoS: [DoS-HTTP_Flood, DoS-SYN_Flood, DoS-TCP_Flood, DoS-UDP_Flood]
  Mirai: [Mirai-greeth_flood, Mirai-greip_flood, Mirai-udpplain]
  Recon: [Recon-HostDiscovery, Recon-OSScan, Recon-PingSweep, Recon-PortScan, VulnerabilityScan]
  Spoofing: [DNS_Spoofing, MITM-ArpSpoofing]
  Web: [Backdoor_Malware, BrowserHijacking, CommandInjection, SqlInjection, Uploading_Attack, XSS]
  BruteForce: [DictionaryBruteForce]
spellings: {Benign: BenignTraffic, Benign_Final: BenignTraffic}
