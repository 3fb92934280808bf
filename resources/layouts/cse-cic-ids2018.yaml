# The quantities of cic-ids2017.yaml, under shorter names.
title: CICFlowMeter flow features
columns:
  Dst Port: {quantity: "cic-ids2017: Destination Port", aliases: [Destination Port]}
  Protocol: {quantity: "cic-ids2017: Protocol"}
  Flow Duration: {quantity: "cic-ids2017: Flow Duration"}
  Tot Fwd Pkts: {quantity: "cic-ids2017: Total Fwd Packets", aliases: [Total Fwd Packets]}
  Tot Bwd Pkts: {quantity: "cic-ids2017: Total Backward Packets", aliases: [Total Backward Packets]}
  TotLen Fwd Pkts: {quantity: "cic-ids2017: Total Length of Fwd Packets", aliases: [Total Length of Fwd Packets, Fwd Packets Length Total]}
  TotLen Bwd Pkts: {quantity: "cic-ids2017: Total Length of Bwd Packets", aliases: [Total Length of Bwd Packets, Bwd Packets Length Total]}
  Fwd Pkt Len Max: {quantity: "cic-ids2017: Fwd Packet Length Max", aliases: [Fwd Packet Length Max]}
  Fwd Pkt Len Min: {quantity: "cic-ids2017: Fwd Packet Length Min", aliases: [Fwd Packet Length Min]}
  Fwd Pkt Len Mean: {quantity: "cic-ids2017: Fwd Packet Length Mean", aliases: [Fwd Packet Length Mean]}
  Fwd Pkt Len Std: {quantity: "cic-ids2017: Fwd Packet Length Std", aliases: [Fwd Packet Length Std]}
  Bwd Pkt Len Max: {quantity: "cic-ids2017: Bwd Packet Length Max", aliases: [Bwd Packet Length Max]}
  Bwd Pkt Len Min: {quantity: "cic-ids2017: Bwd Packet Length Min", aliases: [Bwd Packet Length Min]}
  Bwd Pkt Len Mean: {quantity: "cic-ids2017: Bwd Packet Length Mean", aliases: [Bwd Packet Length Mean]}
  Bwd Pkt Len Std: {quantity: "cic-ids2017: Bwd Packet Length Std", aliases: [Bwd Packet Length Std]}
  Flow Byts/s: {quantity: "cic-ids2017: Flow Bytes/s", aliases: [Flow Bytes/s]}
  Flow Pkts/s: {quantity: "cic-ids2017: Flow Packets/s", aliases: [Flow Packets/s]}
  Flow IAT Mean: {quantity: "cic-ids2017: Flow IAT Mean"}
  Flow IAT Std: {quantity: "cic-ids2017: Flow IAT Std"}
  Flow IAT Max: {quantity: "cic-ids2017: Flow IAT Max"}
  Flow IAT Min: {quantity: "cic-ids2017: Flow IAT Min"}
  Fwd IAT Tot: {quantity: "cic-ids2017: Fwd IAT Total", aliases: [Fwd IAT Total]}
  Fwd IAT Mean: {quantity: "cic-ids2017: Fwd IAT Mean"}
  Fwd IAT Std: {quantity: "cic-ids2017: Fwd IAT Std"}
  Fwd IAT Max: {quantity: "cic-ids2017: Fwd IAT Max"}
  Fwd IAT Min: {quantity: "cic-ids2017: Fwd IAT Min"}
  Bwd IAT Tot: {quantity: "cic-ids2017: Bwd IAT Total", aliases: [Bwd IAT Total]}
  Bwd IAT Mean: {quantity: "cic-ids2017: Bwd IAT Mean"}
  Bwd IAT Std: {quantity: "cic-ids2017: Bwd IAT Std"}
  Bwd IAT Max: {quantity: "cic-ids2017: Bwd IAT Max"}
  Bwd IAT Min: {quantity: "cic-ids2017: Bwd IAT Min"}
  Fwd PSH Flags: {quantity: "cic-ids2017: Fwd PSH Flags"}
  Bwd PSH Flags: {quantity: "cic-ids2017: Bwd PSH Flags"}
  Fwd URG Flags: {quantity: "cic-ids2017: Fwd URG Flags"}
  Bwd URG Flags: {quantity: "cic-ids2017: Bwd URG Flags"}
  Fwd Header Len: {quantity: "cic-ids2017: Fwd Header Length", aliases: [Fwd Header Length]}
  Bwd Header Len: {quantity: "cic-ids2017: Bwd Header Length", aliases: [Bwd Header Length]}
  Fwd Pkts/s: {quantity: "cic-ids2017: Fwd Packets/s", aliases: [Fwd Packets/s]}
  Bwd Pkts/s: {quantity: "cic-ids2017: Bwd Packets/s", aliases: [Bwd Packets/s]}
  Pkt Len Min: {quantity: "cic-ids2017: Min Packet Length", aliases: [Min Packet Length, Packet Length Min]}
  Pkt Len Max: {quantity: "cic-ids2017: Max Packet Length", aliases: [Max Packet Length, Packet Length Max]}
  Pkt Len Mean: {quantity: "cic-ids2017: Packet Length Mean", aliases: [Packet Length Mean]}
  Pkt Len Std: {quantity: "cic-ids2017: Packet Length Std", aliases: [Packet Length Std]}
  Pkt Len Var: {quantity: "cic-ids2017: Packet Length Variance", aliases: [Packet Length Variance]}
  FIN Flag Cnt: {quantity: "cic-ids2017: FIN Flag Count", aliases: [FIN Flag Count]}
  SYN Flag Cnt: {quantity: "cic-ids2017: SYN Flag Count", aliases: [SYN Flag Count]}
  RST Flag Cnt: {quantity: "cic-ids2017: RST Flag Count", aliases: [RST Flag Count]}
  PSH Flag Cnt: {quantity: "cic-ids2017: PSH Flag Count", aliases: [PSH Flag Count]}
  ACK Flag Cnt: {quantity: "cic-ids2017: ACK Flag Count", aliases: [ACK Flag Count]}
  URG Flag Cnt: {quantity: "cic-ids2017: URG Flag Count", aliases: [URG Flag Count]}
  CWE Flag Count: {quantity: "cic-ids2017: CWE Flag Count"}
  ECE Flag Cnt: {quantity: "cic-ids2017: ECE Flag Count", aliases: [ECE Flag Count]}
  Down/Up Ratio: {quantity: "cic-ids2017: Down/Up Ratio"}
  Pkt Size Avg: {quantity: "cic-ids2017: Average Packet Size", aliases: [Average Packet Size, Avg Packet Size]}
  Fwd Seg Size Avg: {quantity: "cic-ids2017: Avg Fwd Segment Size", aliases: [Avg Fwd Segment Size]}
  Bwd Seg Size Avg: {quantity: "cic-ids2017: Avg Bwd Segment Size", aliases: [Avg Bwd Segment Size]}
  Fwd Byts/b Avg: {quantity: "cic-ids2017: Fwd Avg Bytes/Bulk", aliases: [Fwd Avg Bytes/Bulk]}
  Fwd Pkts/b Avg: {quantity: "cic-ids2017: Fwd Avg Packets/Bulk", aliases: [Fwd Avg Packets/Bulk]}
  Fwd Blk Rate Avg: {quantity: "cic-ids2017: Fwd Avg Bulk Rate", aliases: [Fwd Avg Bulk Rate]}
  Bwd Byts/b Avg: {quantity: "cic-ids2017: Bwd Avg Bytes/Bulk", aliases: [Bwd Avg Bytes/Bulk]}
  Bwd Pkts/b Avg: {quantity: "cic-ids2017: Bwd Avg Packets/Bulk", aliases: [Bwd Avg Packets/Bulk]}
  Bwd Blk Rate Avg: {quantity: "cic-ids2017: Bwd Avg Bulk Rate", aliases: [Bwd Avg Bulk Rate]}
  Subflow Fwd Pkts: {quantity: "cic-ids2017: Subflow Fwd Packets", aliases: [Subflow Fwd Packets]}
  Subflow Fwd Byts: {quantity: "cic-ids2017: Subflow Fwd Bytes", aliases: [Subflow Fwd Bytes]}
  Subflow Bwd Pkts: {quantity: "cic-ids2017: Subflow Bwd Packets", aliases: [Subflow Bwd Packets]}
  Subflow Bwd Byts: {quantity: "cic-ids2017: Subflow Bwd Bytes", aliases: [Subflow Bwd Bytes]}
  Init Fwd Win Byts: {quantity: "cic-ids2017: Init_Win_bytes_forward", aliases: [Init_Win_bytes_forward, Init Fwd Win Bytes]}
  Init Bwd Win Byts: {quantity: "cic-ids2017: Init_Win_bytes_backward", aliases: [Init_Win_bytes_backward, Init Bwd Win Bytes]}
  Fwd Act Data Pkts: {quantity: "cic-ids2017: act_data_pkt_fwd", aliases: [act_data_pkt_fwd, Fwd Act Data Packets]}
  Fwd Seg Size Min: {quantity: "cic-ids2017: min_seg_size_forward", aliases: [min_seg_size_forward]}
  Active Mean: {quantity: "cic-ids2017: Active Mean"}
  Active Std: {quantity: "cic-ids2017: Active Std"}
  Active Max: {quantity: "cic-ids2017: Active Max"}
  Active Min: {quantity: "cic-ids2017: Active Min"}
  Idle Mean: {quantity: "cic-ids2017: Idle Mean"}
  Idle Std: {quantity: "cic-ids2017: Idle Std"}
  Idle Max: {quantity: "cic-ids2017: Idle Max"}
  Idle Min: {quantity: "cic-ids2017: Idle Min"}
  Flow ID: {identifier: true, text: true}
  Src IP: {identifier: true, text: true, aliases: [Source IP]}
  Src Port: {identifier: true, aliases: [Source Port]}
  Dst IP: {identifier: true, text: true, aliases: [Destination IP]}
  Timestamp: {identifier: true, text: true}
