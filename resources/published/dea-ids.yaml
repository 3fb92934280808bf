# The paper's 27 tables, with the column and row names of results/tables/. Percentages are given as shares.
source: >-
  DEA-IDS: Drift-Aware Feature Selection and Few-Shot Adaptation for Cross-Domain IoT–IoMT Intrusion Detection
tables:
  1:
    caption: The five features that drift most
    columns: [feature, ks, wasserstein]
    rows:
      - [psh_flag_number, 0.8876, 0.4060]
      - [Srate, 0.8058, 1697.1957]
      - [Rate, 0.8058, 1697.1957]
      - [HTTPS, 0.6509, 0.6070]
      - [Duration, 0.5751, 43.2738]
  2:
    caption: Sensitivity to the KS threshold
    columns: [ks_threshold, n_features, f1, fpr, roc_auc]
    rows:
      - [0.05, 17, 0.9979, 0.0008, 0.9983]
      - [0.075, 20, 0.9979, 0.0008, 0.9983]
      - [0.10, 21, 0.9944, 0.0004, 0.9984]
      - [0.125, 22, 0.9949, 0.0004, 0.9983]
      - [0.15, 22, 0.9949, 0.0004, 0.9983]
      - [0.20, 22, 0.9949, 0.0004, 0.9983]
  3:
    caption: Sensitivity to the few-shot size and its seed
    note: The published Mann-Whitney test is from the paper's text.
    columns: [shots, seeds, fewshot_f1_mean, fewshot_f1_std, fewshot_fpr_mean, fewshot_fpr_std, fewshot_fpr_min,
      fewshot_fpr_max, fewshot_stable_f1_mean, fewshot_stable_f1_std, fewshot_stable_fpr_mean, fewshot_stable_fpr_std,
      mann_whitney_u, mann_whitney_p]
    rows:
      - [10, 10, 0.9927, 0.0002, 0.540, 0.020, 0.486, 0.553, 0.9942, 0.0002, 0.0004, 0.0000, null, null]
      - [50, 10, 0.9938, 0.0014, 0.448, 0.121, 0.255, 0.551, 0.9943, 0.0002, 0.0004, 0.0000, null, null]
      - [100, 10, 0.9940, 0.0018, 0.428, 0.149, 0.227, 0.554, 0.9943, 0.0000, 0.0004, 0.0000, null, null]
      - [250, 10, 0.9961, 0.0008, 0.248, 0.072, 0.172, 0.440, 0.9944, 0.0000, 0.0004, 0.0000, null, null]
      - [500, 10, 0.9968, 0.0003, 0.189, 0.029, 0.130, 0.232, 0.9947, 0.0007, 0.0004, 0.0000, null, null]
      - [1000, 10, 0.9970, 0.0003, 0.161, 0.034, 0.098, 0.212, 0.9953, 0.0013, 0.0004, 0.0000, 100, 3.2e-5]
      - [2000, 10, 0.9975, 0.0003, 0.106, 0.025, 0.056, 0.135, 0.9967, 0.0011, 0.0004, 0.0000, null, null]
  4:
    caption: The four configurations across networks
    note: The paper prints the baseline's recall as 0.9986; the counts of its Table 5 give 0.9984.
    columns: [setup, accuracy, precision, recall, f1, roc_auc, fpr]
    rows:
      - [baseline, 0.9855, 0.9869, 0.9986, 0.9926, 0.9963, 0.5469]
      - [stable_only, 0.9882, 1.0000, 0.9880, 0.9939, 0.9983, 0.0004]
      - [fewshot, 0.9941, 0.9960, 0.9980, 0.9970, 0.9979, 0.1660]
      - [fewshot_stable, 0.9892, 1.0000, 0.9890, 0.9944, 0.9984, 0.0004]
  5:
    caption: Confusion counts
    columns: [setup, tn, fp, fn, tp, fnr]
    rows:
      - [baseline, 1073, 1295, 152, 97480, 0.0016]
      - [stable_only, 2367, 1, 1176, 96456, 0.0120]
      - [fewshot, 1975, 393, 200, 97432, 0.0020]
      - [fewshot_stable, 2367, 1, 1077, 96555, 0.0110]
  6:
    caption: An MLP within and across networks
    columns: [setup, accuracy, precision, recall, f1, roc_auc, fpr]
    rows:
      - [mlp_in_domain, 0.9908, 0.9964, 0.9942, 0.9953, 0.9964, 0.1430]
      - [mlp_cross_domain, 0.9905, 0.9921, 0.9981, 0.9951, 0.9443, 0.3255]
  7:
    caption: Studies of transfer between networks
    note: The other studies' figures are as the DEA-IDS paper cites them (its references 14 and 23 to 25). Their data and protocols differ.
    columns: [study, transfer, method, accuracy, f1, macro_f1_low, macro_f1_high, roc_auc, fpr, remark]
    rows:
      - [Mahbub et al. (2026), ACIIoT2023 to CICIoMT2024, CWD + PSO + LR, null, 0.9423, null, null, null, null, null]
      - [Elangovan et al. (2026), NIDS data sets of 2017 to 2024, "RF, GB, MLP, AE, 1D-CNN", null, null, 0.69, 0.78, null, 0.30, the highest FPR]
      - [Liu et al. (2024), IoT with auxiliary domains, PointNet++ transfer, 0.964, null, null, null, null, null, mean accuracy]
      - [Vu et al. (2023), Between nine IoT devices, M2DA, null, null, null, null, 0.956, null, the best AUC]
      - [DEA-IDS paper, CICIoT2023 to CICIoMT2024, FewShot_Stable, 0.9892, 0.9944, null, null, 0.9984, 0.0004, null]
  8:
    caption: Studies within CICIoMT2024
    note: The other studies' figures are as the DEA-IDS paper cites them (its references 39 to 42). They train and test on one network.
    columns: [study, method, domain, task, accuracy, f1]
    rows:
      - [Shebl et al., DCNN, same, binary, 0.9998, null]
      - [Shebl et al., DCNN, same, multiclass, 0.9986, null]
      - [Benahmed et al., HBiLD-IDS (BiLSTM-DNN), same, 19-class, 0.9881, null]
      - [Shaikh et al., HCLR-IDS (CNN + LSTM + RL), same, binary, 0.9958, null]
      - [Shaikh et al., HCLR-IDS (CNN + LSTM + RL), same, 18-class, 0.7773, null]
      - [Sharma and Shambharkar, Multi-layered security architecture, same, binary, 0.9949, null]
      - [Sharma and Shambharkar, Multi-layered security architecture, same, multiclass, 0.9912, null]
      - [Sharma and Shambharkar, Multi-layered security architecture, same, extended, 0.9856, null]
      - [DEA-IDS paper, FewShot_Stable, cross, binary, 0.9892, 0.9944]
  9:
    caption: The ablation
    note: It repeats Table 4. The paper prints the baseline's recall as 0.9986; the counts of its Table 5 give 0.9984.
    columns: [setup, accuracy, precision, recall, f1, roc_auc, fpr]
    rows:
      - [baseline, 0.9855, 0.9869, 0.9986, 0.9926, 0.9963, 0.5469]
      - [stable_only, 0.9882, 1.0000, 0.9880, 0.9939, 0.9983, 0.0004]
      - [fewshot, 0.9941, 0.9960, 0.9980, 0.9970, 0.9979, 0.1660]
      - [fewshot_stable, 0.9892, 1.0000, 0.9890, 0.9944, 0.9984, 0.0004]
  10:
    caption: Examples of stable features
    columns: [feature, ks, wasserstein]
    rows:
      - [Drate, 0.0000, 0.0000]
      - [ece_flag_number, 0.0000, 0.0000]
      - [rst_flag_number, 0.0066, 0.0011]
      - [fin_flag_number, 0.0164, 0.0018]
      - [HTTP, 0.0151, 0.0119]
  11:
    caption: All stable features
    columns: [feature, ks, ks_pvalue, wasserstein]
    rows:
      - [SMTP, 0.0000, 1.0000, 0.0000]
      - [DHCP, 0.0000, 1.0000, 0.0000]
      - [IRC, 0.0000, 1.0000, 0.0000]
      - [Drate, 0.0000, 1.0000, 0.0000]
      - [Telnet, 0.0000, 1.0000, 0.0000]
      - [ece_flag_number, 0.0000, 1.0000, 0.0000]
      - [cwr_flag_number, 0.0000, 1.0000, 0.0000]
      - [ICMP, 0.0004, 1.0000, 0.0000]
      - [SSH, 0.0004, 1.0000, 0.0000]
      - [rst_flag_number, 0.0066, 1.0000, 0.0011]
      - [fin_count, 0.0091, 0.9999, 0.0123]
      - [HTTP, 0.0151, 0.9276, 0.0119]
      - [fin_flag_number, 0.0164, 0.8757, 0.0018]
      - [syn_flag_number, 0.0186, 0.7616, 0.0022]
      - [DNS, 0.0228, 0.5132, 0.0041]
      - [Number, 0.0254, 0.3740, 0.2042]
      - [Weight, 0.0258, 0.3568, 5.2488]
      - [LLC, 0.0560, 0.0006, 0.0174]
      - [IPv, 0.0560, 0.0006, 0.0174]
      - [ARP, 0.0565, 0.0006, 0.0178]
      - [Variance, 0.0752, "<0.0001", 0.0338]
  12:
    caption: False-positive rates across networks
    columns: [setup, fpr]
    rows:
      - [mlp_cross_domain, 0.3255]
      - [baseline, 0.5469]
      - [stable_only, 0.0004]
      - [fewshot, 0.1660]
      - [fewshot_stable, 0.0004]
  13:
    caption: F1 against the false-positive rate
    columns: [setup, f1, fpr]
    rows:
      - [mlp_in_domain, 0.9953, 0.1430]
      - [mlp_cross_domain, 0.9951, 0.3255]
      - [fewshot_stable, 0.9944, 0.0004]
  14:
    caption: Common selectors at matched size
    columns: [selector, n_features, f1, fpr]
    rows:
      - [stable, 21, 0.9944, 0.0004]
      - [random, 21, 0.9968, 0.1660]
      - [mutual_information, 21, 0.9969, 0.1753]
      - [xgboost_importance, 21, 0.9969, 0.1731]
  15:
    caption: A second target
    note: The paper's second target is CICAPT-IIoT2024.
    columns: [setup, fpr, n_benign, n_attack]
    rows:
      - [baseline, 0.523, 99994, 6]
      - [stable_only, 0.414, 99994, 6]
      - [fewshot, 0.406, 99994, 6]
      - [fewshot_stable, 0.414, 99994, 6]
  16:
    caption: Recall by attack family (Benign holds the false-positive rate)
    columns: [family, n, baseline, stable_only, fewshot, fewshot_stable]
    rows:
      - [Benign, 2368, 0.5469, 0.0004, 0.1660, 0.0004]
      - [ARP_Spoofing, 96, 0.7917, 0.0000, 0.7083, 0.0000]
      - [MQTT-Malformed_Data, 118, 0.5000, 0.0508, 0.3559, 0.1949]
      - [Recon, 1685, 0.9573, 0.4332, 0.9436, 0.4813]
      - [MQTT-DDoS, 3094, 0.9997, 0.9997, 0.9997, 0.9997]
      - [MQTT-DoS, 754, 1.0000, 1.0000, 1.0000, 1.0000]
      - [TCP_IP-DDoS, 66116, 1.0000, 0.9999, 1.0000, 0.9999]
      - [TCP_IP-DoS, 25769, 1.0000, 0.9997, 1.0000, 0.9997]
      - [macro_recall, null, 0.8927, 0.6405, 0.8582, 0.6679]
      - [worst_recall, null, 0.5000, 0.0000, 0.3559, 0.0000]
  17:
    caption: Other ways to adapt
    columns: [setup, shots, calibration_rows, f1, fpr, fn, fp]
    rows:
      - [target_only, 1000, 0, 0.9910, 0.1394, 1410, 330]
      - [coral, 0, 0, 0.9882, 0.9713, 22, 2300]
      - [fewshot, 1000, 0, 0.9970, 0.1660, 200, 393]
      - [fewshot_stable, 1000, 2745, 0.9944, 0.0004, 1077, 1]
  18:
    caption: Metrics for imbalanced classes
    columns: [setup, balanced_accuracy, macro_f1, mcc, pr_auc]
    rows:
      - [baseline, 0.7258, 0.7950, 0.6242, 0.99991]
      - [stable_only, 0.9938, 0.8974, 0.8122, 0.99995]
      - [fewshot, 0.9160, 0.9332, 0.8673, 0.99995]
      - [fewshot_stable, 0.9943, 0.9045, 0.8243, 0.99995]
  19:
    caption: 95% Wilson intervals of the false-positive rate
    columns: [setup, fp, fpr, fpr_low, fpr_high]
    rows:
      - [baseline, 1295, 0.5469, 0.5268, 0.5668]
      - [stable_only, 1, 0.0004, 0.0001, 0.0024]
      - [fewshot, 393, 0.1660, 0.1515, 0.1815]
      - [fewshot_stable, 1, 0.0004, 0.0001, 0.0024]
  20:
    caption: Further selectors at matched size
    columns: [selector, n_features, overlap, f1, fpr]
    rows:
      - [stable, 21, 21, 0.9944, 0.0004]
      - [ks_wasserstein, 21, 21, 0.9944, 0.0004]
      - [wasserstein, 21, 19, 0.9928, 0.1263]
      - [anova, 21, 7, 0.9938, 0.0790]
      - [rfe, 21, 5, 0.9970, 0.1562]
      - [pca, 21, null, 0.9967, 0.1474]
      - [shap, 21, 3, 0.9968, 0.1782]
  21:
    caption: A random forest in place of XGBoost
    columns: [setup, classifier, f1, fpr]
    rows:
      - [baseline, random_forest, 0.9862, 0.6149]
      - [fewshot_stable, random_forest, 0.9982, 0.0156]
      - [baseline, xgboost, 0.9926, 0.5469]
      - [fewshot_stable, xgboost, 0.9944, 0.0004]
  22:
    caption: Classwise Wasserstein alignment with logistic regression
    columns: [setup, f1, fpr, fn, fp]
    rows:
      - [logistic, 0.9946, 0.4253, 56, 1007]
      - [cwd_logistic, 0.9940, 0.4954, 5, 1173]
      - [cwd_logistic_fewshot, 0.9946, 0.4430, 4, 1049]
      - [fewshot_stable, 0.9944, 0.0004, 1077, 1]
  23:
    caption: The nearest class mean
    columns: [setup, f1, fpr, fn, fp]
    rows:
      - [nearest_mean, 0.9905, 0.1068, 1581, 253]
      - [target_only, 0.9910, 0.1394, 1410, 330]
      - [fewshot_stable, 0.9944, 0.0004, 1077, 1]
  24:
    caption: Recall at matched false-positive rates
    note: The published partial AUC and validated figures are from the text of section 5.21.
    columns: [setup, target_fpr, achieved_fpr, recall, partial_auc, validated_fpr, validated_recall]
    rows:
      - [baseline, 0.001, 0.00084, 0.941, 0.9853, 0.0097, 0.946]
      - [baseline, 0.01, 0.00971, 0.948, 0.9853, 0.0114, 0.952]
      - [baseline, 0.05, 0.02914, 0.986, 0.9853, 0.0853, 0.990]
      - [fewshot_stable, 0.001, 0.00042, 0.995, 0.9982, 0.0021, 0.996]
      - [fewshot_stable, 0.01, 0.00338, 0.996, 0.9982, 0.0021, 0.996]
      - [fewshot_stable, 0.05, 0.030, 0.997, 0.9982, 0.0693, 0.997]
  25:
    caption: Sensitivity to the number of benign calibration rows
    columns: [calibration, calibration_rows, n_features, overlap, f1, fpr]
    rows:
      - [sample, 50, 21, 21, 0.9960, 0.0017]
      - [sample, 100, 19, 18, 0.7300, 0.0198]
      - [sample, 250, 22, 21, 0.9948, 0.0004]
      - [sample, 500, 21, 21, 0.9959, 0.0004]
      - [sample, 1000, 21, 21, 0.9958, 0.0004]
      - [all, 2745, 21, 21, 0.9944, 0.0004]
  26:
    caption: Sensitivity to attacks among the calibration rows
    columns: [contamination, n_features, f1, fpr]
    rows:
      - [0, 21, 0.9944, 0.0004]
      - [0.01, 21, 0.9944, 0.0004]
      - [0.05, 21, 0.9944, 0.0004]
      - [0.1, 20, 0.9979, 0.0008]
  27:
    caption: Sensitivity to the draw of the pools
    columns: [row, pool_seed, n_features, overlap, f1, fpr]
    rows:
      - [draw, 42, 21, 21, 0.9944, 0.0004]
      - [draw, 7, 21, 21, 0.9946, 0.0004]
      - [draw, 123, 21, 20, 0.9980, 0.0004]
      - [draw, 2024, 21, 21, 0.9930, 0.0000]
      - [draw, 999, 21, 21, 0.9964, 0.0008]
      - [mean, null, 21, 20.8, 0.9953, 0.00042]
      - [std, null, 0, null, 0.0019, 0.00030]
  shap_agreement:
    caption: The rank correlation of feature importance between the networks (section 5.5)
    columns: [spearman]
    rows:
      - [0.997]
