# Sharafaldin et al. 2018; Communications Security Establishment and Canadian Institute for Cybersecurity.
# The seven families are those of ACAFS. File names are not labels.
title: CSE-CIC-IDS2018
layout: cse-cic-ids2018
sibling: cic-ids2017
ordered: true
families:
  Benign: [Benign]
  BruteForce: [FTP-BruteForce, SSH-Bruteforce]
  DoS: [DoS attacks-GoldenEye, DoS attacks-Hulk, DoS attacks-SlowHTTPTest, DoS attacks-Slowloris]
  DDoS: [DDoS attack-HOIC, DDoS attack-LOIC-UDP, DDoS attacks-LOIC-HTTP]
  Web_Attacks: [Brute Force -Web, Brute Force -XSS, SQL Injection]
  Infiltration: [Infiltration]
  Botnet: [Bot]
spellings: {Infilteration: Infiltration}
