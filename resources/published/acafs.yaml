# The paper's percentages are given as shares.
source: >-
  "Adaptive class-aware feature selection for high-dimensional and imbalanced multi-class network intrusion
  detection", Frontiers.
tables:
  balancing:
    caption: Table 2, training rows of CSE-CIC-IDS2018
    columns: [class, before, after]
    rows:
      - [Normal, 1169625, 141653]
      - [BruteForce, 33274, 33272]
      - [DoS, 57151, 57150]
      - [Web_Attacks, 650, 20000]
      - [Infiltration, 31500, 23169]
      - [Botnet, 24998, 25000]
      - [DDoS, 110403, 80000]
  ablation:
    caption: Table 3, the stages, judged by the two-stage CNN on CSE-CIC-IDS2018
    columns: [method, features, accuracy, weighted F1, FPR, Web_Attacks recall, Infiltration recall]
    rows:
      - [global_mi, 31, 0.9742, 0.9688, 0.0184, 0.9137, 0.9485]
      - [stage1, 40, 0.9876, 0.9863, 0.0094, 0.9685, 0.9794]
      - [acafs, 22, 0.9939, 0.9940, 0.0009, 0.9859, 0.9869]
  sweeps:
    caption: Tables 4 to 6, the sweeps on CSE-CIC-IDS2018
    columns: [parameter, value, features, accuracy, weighted F1, FPR, Web_Attacks recall, Infiltration recall]
    rows:
      - [alpha, 0.2, 23, 0.9936, 0.9937, 0.00094, 0.9811, 0.9867]
      - [alpha, 0.4, 22, 0.9936, 0.9937, 0.00094, 0.9834, 0.9877]
      - [alpha, 0.6, 22, 0.9939, 0.9940, 0.00090, 0.9856, 0.9859]
      - [alpha, 0.8, 23, 0.9937, 0.9938, 0.00093, 0.9829, 0.9862]
      - [alpha, 1.0, 23, 0.9937, 0.9938, 0.00092, 0.9894, 0.9837]
      - [permutations, 25, 24, 0.9932, 0.9933, 0.00098, 0.9821, 0.9808]
      - [permutations, 50, 23, 0.9936, 0.9937, 0.00094, 0.9843, 0.9834]
      - [permutations, 100, 22, 0.9939, 0.9940, 0.00090, 0.9856, 0.9859]
      - [permutations, 150, 22, 0.9939, 0.9940, 0.00089, 0.9859, 0.9861]
      - [permutations, 200, 22, 0.9939, 0.9940, 0.00089, 0.9859, 0.9863]
      - [seed, 0, 21, 0.9935, 0.9936, 0.0011, 0.9812, 0.9828]
      - [seed, 7, 22, 0.9937, 0.9938, 0.0010, 0.9831, 0.9981]
      - [seed, 42, 22, 0.9939, 0.9940, 0.0009, 0.9856, 0.9859]
      - [seed, 123, 21, 0.9938, 0.9939, 0.0009, 0.9834, 0.9873]
      - [seed, 2024, 22, 0.9938, 0.9938, 0.0010, 0.9847, 0.9881]
  classifiers:
    caption: Tables 7 and 8, the classifiers on the whole of CSE-CIC-IDS2018
    note: >-
      The paper calls its F1 a macro average, but it is weighted: the classes of its Table 9 average to 0.94.
      Table 7 prints the CNN's FPR as 0.009; its text and its other tables have 0.0009.
    columns: [method, features, accuracy, precision, weighted F1, FPR]
    rows:
      - [xgboost, 74, 0.8456, 0.8520, 0.8393, 0.0312]
      - [acafs_xgboost, 22, 0.9731, 0.9710, 0.9690, 0.0148]
      - [forest, 74, 0.8810, 0.9170, 0.9156, 0.0235]
      - [acafs_forest, 22, 0.9725, 0.9710, 0.9689, 0.0152]
      - [lightgbm, 74, 0.9163, 0.9390, 0.9385, 0.0155]
      - [acafs_lightgbm, 22, 0.9659, 0.9420, 0.9385, 0.0130]
      - [two_stage_cnn, 74, 0.9706, 0.9690, 0.9687, 0.0044]
      - [acafs_two_stage_cnn, 22, 0.9939, 0.9943, 0.9940, 0.0009]
      - [tab_transformer, 74, 0.9862, 0.9880, 0.9879, 0.0019]
      - [acafs_tab_transformer, 22, 0.9885, 0.9897, 0.9896, 0.0016]
  classes:
    caption: Table 9, the two-stage CNN with ACAFS on CSE-CIC-IDS2018
    columns: [class, precision, recall, F1, test rows]
    rows:
      - [Normal, 0.9996, 1.0, 0.9998, 250634]
      - [BruteForce, 0.8372, 0.9341, 0.8830, 7131]
      - [DoS, 0.9588, 0.8945, 0.9255, 12247]
      - [Web_Attacks, 0.6343, 0.9859, 0.7718, 139]
      - [Infiltration, 0.9994, 0.9859, 0.9926, 6750]
      - [Botnet, 0.9985, 0.9996, 0.9991, 5356]
      - [DDoS, 0.9997, 0.9999, 0.9998, 23658]
  selectors:
    caption: Table 13, other selectors on CSE-CIC-IDS2018
    columns: [method, features, accuracy, weighted F1, FPR, Web_Attacks recall, Infiltration recall]
    rows:
      - [all_features, 74, 0.9862, 0.9879, 0.0019, 0.9384, 0.9562]
      - [mrmr, 30, 0.9891, 0.9896, 0.0016, 0.9541, 0.9638]
      - [rfecv, 26, 0.9901, 0.9904, 0.0014, 0.9621, 0.9713]
      - [acafs, 22, 0.9939, 0.9940, 0.0009, 0.9856, 0.9859]
  literature:
    caption: Table 12, related work on CSE-CIC-IDS2018
    note: The studies differ in their classes, preprocessing and protocol.
    columns: [study, accuracy, precision, recall, F1]
    rows:
      - [Bakro et al. 2022, 0.9809, 0.9624, 0.8853, 0.9187]
      - [Alzughaibi and El Khediri 2023, 0.9841, 0.9955, 0.9885, 0.9920]
      - [Harini et al. 2023, 0.983, 0.981, 0.8642, 0.9842]
      - [Henry et al. 2023, 0.9873, null, null, null]
      - [Hu et al. 2024, 0.9906, 0.9931, 0.9928, 0.9928]
      - [ACAFS with the two-stage CNN, 0.9939, 0.9943, 0.9939, 0.9940]
