# A row is one flow, from CICFlowMeter. The aliases are the names of CSE-CIC-IDS2018 and of Parquet copies.
# -1 marks "none" in the window-size columns, and in some copies' rate columns; it is kept as a value.
title: CICFlowMeter flow features
# The official header has this column twice; copies rename or drop the second.
ignored: [Fwd Header Length.1]
columns:
  Destination Port: {aliases: [Dst Port]}
  Protocol:
  Flow Duration:
  Total Fwd Packets: {aliases: [Tot Fwd Pkts]}
  Total Backward Packets: {aliases: [Tot Bwd Pkts]}
  Total Length of Fwd Packets: {aliases: [TotLen Fwd Pkts, Fwd Packets Length Total]}
  Total Length of Bwd Packets: {aliases: [TotLen Bwd Pkts, Bwd Packets Length Total]}
  Fwd Packet Length Max: {aliases: [Fwd Pkt Len Max]}
  Fwd Packet Length Min: {aliases: [Fwd Pkt Len Min]}
  Fwd Packet Length Mean: {aliases: [Fwd Pkt Len Mean]}
  Fwd Packet Length Std: {aliases: [Fwd Pkt Len Std]}
  Bwd Packet Length Max: {aliases: [Bwd Pkt Len Max]}
  Bwd Packet Length Min: {aliases: [Bwd Pkt Len Min]}
  Bwd Packet Length Mean: {aliases: [Bwd Pkt Len Mean]}
  Bwd Packet Length Std: {aliases: [Bwd Pkt Len Std]}
  Flow Bytes/s: {aliases: [Flow Byts/s]}
  Flow Packets/s: {aliases: [Flow Pkts/s]}
  Flow IAT Mean:
  Flow IAT Std:
  Flow IAT Max:
  Flow IAT Min:
  Fwd IAT Total: {aliases: [Fwd IAT Tot]}
  Fwd IAT Mean:
  Fwd IAT Std:
  Fwd IAT Max:
  Fwd IAT Min:
  Bwd IAT Total: {aliases: [Bwd IAT Tot]}
  Bwd IAT Mean:
  Bwd IAT Std:
  Bwd IAT Max:
  Bwd IAT Min:
  Fwd PSH Flags:
  Bwd PSH Flags:
  Fwd URG Flags:
  Bwd URG Flags:
  Fwd Header Length: {aliases: [Fwd Header Len]}
  Bwd Header Length: {aliases: [Bwd Header Len]}
  Fwd Packets/s: {aliases: [Fwd Pkts/s]}
  Bwd Packets/s: {aliases: [Bwd Pkts/s]}
  Min Packet Length: {aliases: [Pkt Len Min, Packet Length Min]}
  Max Packet Length: {aliases: [Pkt Len Max, Packet Length Max]}
  Packet Length Mean: {aliases: [Pkt Len Mean]}
  Packet Length Std: {aliases: [Pkt Len Std]}
  Packet Length Variance: {aliases: [Pkt Len Var]}
  FIN Flag Count: {aliases: [FIN Flag Cnt]}
  SYN Flag Count: {aliases: [SYN Flag Cnt]}
  RST Flag Count: {aliases: [RST Flag Cnt]}
  PSH Flag Count: {aliases: [PSH Flag Cnt]}
  ACK Flag Count: {aliases: [ACK Flag Cnt]}
  URG Flag Count: {aliases: [URG Flag Cnt]}
  CWE Flag Count:
  ECE Flag Count: {aliases: [ECE Flag Cnt]}
  Down/Up Ratio:
  Average Packet Size: {aliases: [Pkt Size Avg, Avg Packet Size]}
  Avg Fwd Segment Size: {aliases: [Fwd Seg Size Avg]}
  Avg Bwd Segment Size: {aliases: [Bwd Seg Size Avg]}
  Fwd Avg Bytes/Bulk: {aliases: [Fwd Byts/b Avg]}
  Fwd Avg Packets/Bulk: {aliases: [Fwd Pkts/b Avg]}
  Fwd Avg Bulk Rate: {aliases: [Fwd Blk Rate Avg]}
  Bwd Avg Bytes/Bulk: {aliases: [Bwd Byts/b Avg]}
  Bwd Avg Packets/Bulk: {aliases: [Bwd Pkts/b Avg]}
  Bwd Avg Bulk Rate: {aliases: [Bwd Blk Rate Avg]}
  Subflow Fwd Packets: {aliases: [Subflow Fwd Pkts]}
  Subflow Fwd Bytes: {aliases: [Subflow Fwd Byts]}
  Subflow Bwd Packets: {aliases: [Subflow Bwd Pkts]}
  Subflow Bwd Bytes: {aliases: [Subflow Bwd Byts]}
  Init_Win_bytes_forward: {aliases: [Init Fwd Win Byts, Init Fwd Win Bytes]}
  Init_Win_bytes_backward: {aliases: [Init Bwd Win Byts, Init Bwd Win Bytes]}
  act_data_pkt_fwd: {aliases: [Fwd Act Data Pkts, Fwd Act Data Packets]}
  min_seg_size_forward: {aliases: [Fwd Seg Size Min]}
  Active Mean:
  Active Std:
  Active Max:
  Active Min:
  Idle Mean:
  Idle Std:
  Idle Max:
  Idle Min:
  Flow ID: {identifier: true, text: true}
  Source IP: {identifier: true, text: true, aliases: [Src IP]}
  Source Port: {identifier: true, aliases: [Src Port]}
  Destination IP: {identifier: true, text: true, aliases: [Dst IP]}
  Timestamp: {identifier: true, text: true}
