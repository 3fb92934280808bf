source: >-
  Mortatha and Abdulah, on whale optimisation and boosting for IoMT intrusion detection, IIETA, 2025
  (CC BY 4.0).
tables:
  search:
    caption: Table 3, the searches
    note: The text gives both 12 and 18 as the Bluetooth count.
    columns: [branch, features, selected, best accuracy, seconds]
    rows:
      - [Wi-Fi and MQTT, 49, 18, 0.9957, 92]
      - [Bluetooth, 23, 12, 0.9996, 60]
  full:
    caption: Table 4, stage 1 with all features
    columns: [classifier, accuracy, precision, recall, F1, AUC]
    rows:
      - [XGBoost, 0.9972, 0.9985, 0.9970, 0.9977, 0.9999]
      - [LightGBM, 0.9975, 0.9991, 0.9973, 0.9982, 0.9999]
  stage1:
    caption: Table 6, stage 1 on the whole of CICIoMT2024
    note: >-
      The Wi-Fi and MQTT models train on 6.6 million rows and test on 1.05 million. A macro-F1 above the
      accuracy suggests that it is the attack class's F1.
    columns: [branch, method, features, accuracy, macro-F1, training (s), inference (s)]
    rows:
      - [Wi-Fi and MQTT, xgboost, 45, 0.9975, 0.9986, 291.8, 2.29]
      - [Wi-Fi and MQTT, woa_xgboost, 18, 0.9957, 0.9976, 91.9, 1.25]
      - [Wi-Fi and MQTT, lightgbm, 45, 0.9976, 0.9987, 77.4, 3.81]
      - [Wi-Fi and MQTT, woa_lightgbm, 18, 0.9958, 0.9976, 55.4, 3.17]
      - [Bluetooth, lightgbm, 21, 0.9991, 0.9991, 1.03, 0.43]
      - [Bluetooth, woa_lightgbm, 12, 0.9986, 0.9986, 0.61, null]
  stage2:
    caption: Tables 5 and 7, stage 2 on 14 attack types
    note: Only the rows that stage 1 flagged are counted. The worst class is VulScan.
    columns: [method, accuracy, macro-F1, weighted F1, worst F1]
    rows:
      - [woa_xgboost, 0.9976, 0.9599, 0.9977, 0.74]
      - [woa_lightgbm, 0.9864, 0.8297, 0.9859, 0.34]
  savings:
    caption: Table 8, what the selection changes in stage 1
    columns: [branch, classifier, features, selected, features (%), training time (%), inference time (%)]
    rows:
      - [Wi-Fi and MQTT, xgboost, 45, 18, -60, -68, -45]
      - [Wi-Fi and MQTT, lightgbm, 45, 18, -60, -28, -17]
      - [Bluetooth, lightgbm, 21, 12, -43, null, null]
  literature:
    caption: The related work of sections 1 and 2, with the gaps of Table 1
    note: The figures are as the paper quotes them. The studies differ in data, classes and protocol.
    columns: [study, method, data, result, gap that the paper sees]
    rows:
      - [Ramesh et al. 2024, Random forest and XGBoost with RFECV, CICIoMT2024, weighted F1 about 0.995, null]
      - [Naeem et al. 2024, Stacked deep ensemble, CICIoMT2024, accuracy about 0.99, null]
      - [Sánchez et al. 2024, Transformer, "CICIoMT2024, multi-class", "accuracy about 0.73, F1 about 0.67", null]
      - [Ayad et al. 2024, Filter and wrapper selection, "BoT-IoT, TON_IoT, CIC-DDoS2019", accuracy 0.9982 to 1,
         &selection no multi-protocol medical traffic]
      - [AL-Husseini et al. 2024, WOA with an LSTM, "CIC-IDS2017, NSL-KDD",
         "68 of 78 features, DDoS accuracy 0.9962", *selection]
      - [Hafid et al. 2025, Tuned XGBoost with SHAP, IoMT traffic, "accuracy 0.97, recall 1",
         no multi-class results after feature reduction]
      - [Dinh et al. 2024, Autoencoder selection with a random forest, "NSL-KDD, UNSW-NB15", accuracy up to 0.965,
         &untested untested on real IoMT traffic]
      - [Jouhari et al. 2024, Chi-squared selection with a CNN-BiLSTM, UNSW-NB15,
         "accuracy 0.979 binary, 0.9709 multi-class", null]
      - [Ghubaish et al. 2023, LEMDA feature engineering, several IoT sets, F1 up by 34% on average, *untested]
