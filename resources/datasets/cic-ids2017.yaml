# Sharafaldin et al. 2018, Canadian Institute for Cybersecurity. The seven families are those of ACAFS.
# Port scans count as Infiltration, since in CSE-CIC-IDS2018 that class is largely scanning; the choice is ours.
title: CIC-IDS2017
layout: cic-ids2017
sibling: cse-cic-ids2018
ordered: true
families:
  Benign: [BENIGN]
  BruteForce: [FTP-Patator, SSH-Patator]
  DoS: [DoS GoldenEye, DoS Hulk, DoS Slowhttptest, DoS slowloris, Heartbleed]
  DDoS: [DDoS]
  Web_Attacks: [Web Attack - Brute Force, Web Attack - Sql Injection, Web Attack - XSS]
  Infiltration: [Infiltration, PortScan]
  Botnet: [Bot]
