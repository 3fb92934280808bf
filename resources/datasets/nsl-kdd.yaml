# Tavallaee et al. 2009. The test file has attacks that the training file lacks.
# The five families are X-FuseRLSTM's, which leaves out worm; counting it as R2L is our choice.
title: NSL-KDD
layout: nsl-kdd
label_columns: [label, class, attack, labels]
families:
  Benign: [normal]
  DoS: [apache2, back, land, mailbomb, neptune, pod, processtable, smurf, teardrop, udpstorm]
  Probe: [ipsweep, mscan, nmap, portsweep, saint, satan]
  R2L:
    [ftp_write, guess_passwd, httptunnel, imap, multihop, named, phf, sendmail, snmpgetattack, snmpguess, spy,
     warezclient, warezmaster, worm, xlock, xsnoop]
  U2R: [buffer_overflow, loadmodule, perl, ps, rootkit, sqlattack, xterm]
