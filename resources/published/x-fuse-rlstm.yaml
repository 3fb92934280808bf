source: "Alabbadi and Bajaber, X-FuseRLSTM, Sensors 25(12), 3693, 2025, doi 10.3390/s25123693"
tables:
  4:
    caption: "X-FuseRLSTM paper, Table 4: both models on each data set"
    note: The paper balances the classes before it splits the rows at random. Its times are on a P100 GPU.
    columns: [data, method, accuracy, recall, precision, f1, loss, training_minutes, epochs]
    rows:
      - [TON_IoT, x_fuse_dnn, 0.9434, 0.9437, 0.9472, 0.9425, 0.1379, 18, 50]
      - [TON_IoT, x_fuse_rlstm, 0.9940, 0.9940, 0.9940, 0.9940, 0.0266, 3.1, 186]
      - [NSL-KDD, x_fuse_dnn, 0.9954, 0.9954, 0.9954, 0.9954, 0.0199, 5.67, 85]
      - [NSL-KDD, x_fuse_rlstm, 0.9972, 0.9972, 0.9972, 0.9972, 0.0174, 3.7, 222]
      - [CICIoMT2024 (19 classes), x_fuse_dnn, 0.9727, 0.9727, 0.9727, 0.9701, 0.0781, 66.92, 55]
      - [CICIoMT2024 (19 classes), x_fuse_rlstm, 0.9766, 0.9766, 0.9755, 0.9746, 0.0796, 100.1, 78]
      - [CICIoMT2024 (6 classes), x_fuse_dnn, 0.9760, 0.9760, 0.9759, 0.9759, 0.0636, 57, 74]
      - [CICIoMT2024 (6 classes), x_fuse_rlstm, 0.9805, 0.9805, 0.9802, 0.9802, 0.0696, 88.87, 86]
  5:
    caption: "X-FuseRLSTM paper, Table 5: accuracy in the ablation"
    columns: [data, without_pca, without_skips, x_fuse_rlstm]
    rows:
      - [TON_IoT, 0.9923, 0.9933, 0.9940]
      - [NSL-KDD, 0.9953, 0.9967, 0.9972]
      - [CICIoMT2024 (19 classes), 0.9709, 0.9727, 0.9766]
      - [CICIoMT2024 (6 classes), 0.9764, 0.9787, 0.9805]
  6:
    caption: "X-FuseRLSTM paper, Table 6: accuracy in the literature"
    note: Each study has its own split and preparation.
    columns: [data, study, method, accuracy]
    rows:
      - [TON_IoT, Cao et al., machine and deep learning combined, 0.9887]
      - [TON_IoT, Wang et al., Harris hawk optimisation and a CNN, 0.9910]
      - [TON_IoT, Logeswari et al., optimised machine learning, 0.9370]
      - [TON_IoT, Torre et al., CNN, 0.9820]
      - [TON_IoT, Alabbadi and Bajaber, CNN, 0.9924]
      - [TON_IoT, this paper, X-FuseRLSTM, 0.9940]
      - [NSL-KDD, Dash et al., LSTM tuned by swarm search, 0.9798]
      - [NSL-KDD, Xue et al., LSTM and CNN, 0.957]
      - [NSL-KDD, Raghunath et al., "PSO, PCA and an SVM", 0.985]
      - [NSL-KDD, Imrana et al., CNN-GRU-FF, 0.9968]
      - [NSL-KDD, Thakkar et al., PCA and autoencoders, 0.8222]
      - [NSL-KDD, this paper, X-FuseRLSTM, 0.9972]
      - [CICIoMT2024, Akar et al., LSTM, 0.98]
      - [CICIoMT2024, Torre et al., CNN, 0.9731]
      - [CICIoMT2024, Bo et al., adaptive feature fusion, 0.9778]
      - [CICIoMT2024 (19 classes), this paper, X-FuseRLSTM, 0.9766]
      - [CICIoMT2024 (6 classes), this paper, X-FuseRLSTM, 0.9805]
