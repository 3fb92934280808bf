# UNSW Canberra. Academic use only.
title: TON_IoT (network)
layout: ton-iot
label_columns: [type, label]
ordered: true
families:
  Benign: [normal]
  backdoor: [backdoor]
  ddos: [ddos]
  dos: [dos]
  injection: [injection]
  mitm: [mitm]
  password: [password]
  ransomware: [ransomware]
  scanning: [scanning]
  xss: [xss]
