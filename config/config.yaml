# Every key, with its default. README.md beside this file says what each means.
source: null
target: null
second_target: null
dataset: []
fpr_budget: 0.01
seed: 42
pool_rows: 100000
ks_threshold: 0.1
fewshot_rows: 1000

reading:
  label_column: null
  benign_labels: ["benign", "normal", "0"]
  identifiers: []
  extra_labels: {}

split:
  test_share: 0.2
  block_rows: 200

captures:
  window: 10
  columns: "original"
  by_host: false
  local_networks: ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10"]
  labels: null

demo:
  scale: 1.0
  seed: 7

xgboost:
  n_estimators: 200
  max_depth: 6
  learning_rate: 0.1
  subsample: 0.8
  colsample_bytree: 0.8

paper:
  shap_rows: 2000
  ks_thresholds: [0.05, 0.075, 0.1, 0.125, 0.15, 0.2]
  fewshot_sizes: [10, 50, 100, 250, 500, 1000, 2000]
  fewshot_seeds: [101, 202, 303, 404, 505, 606, 707, 808, 909]
  calibration_rows: [50, 100, 250, 500, 1000]
  contamination: [0.0, 0.01, 0.05, 0.1]
  pool_seeds: [7, 123, 2024, 999]
  target_fprs: [0.001, 0.01, 0.05]
  partial_auc_fpr: 0.05
  validation_rows: 5000
  held_out_share: 0.2
  coral_regularisation: 1.0
  logistic_iterations: 1000

audit:
  rows: 100000

detector:
  window_packets: null
  benign_windows: 60000
  class_windows: 4000
  confidence: 0.95
  block_windows: null
  folds: null
  trees: 150
  tree_leaves: 10
  random_trees: 12
  benign_kinds: null
  trusted_benign: 2745
  compared_budgets: [0.01, 0.001]
  label_counts: [100, 300, 3000]
  repeats: 5

studies:
  protocols: ["sound"]
  max_rows: 250000

woa:
  grouping: null
  rounds: 100
  reweighting: 1.0

  search:
    population: 16
    iterations: 20
    auc_weight: 0.5
    f1_weight: 0.5
    size_penalty: 0.001
    max_share: 0.6
    core_gain: 0.9
    folds: 5
    repeats: 3
    rows: 4000
    rounds: 10
    slack: 0.002

  tuning:
    folds: 5
    rows: 4000
    max_depth: [6, 10]
    learning_rate: [0.1, 0.3]

acafs:
  grouping: "family"

  selection:
    alpha: 0.6
    permutations: 100
    quantile: 0.99
    pool_size: 40
    tolerance: 0.01
    std_weight: 1.0
    recall_weight: 1.0
    rare_classes: 2
    candidates: 8
    folds: 5
    rows: 4000
    rounds: 10

  balancing:
    rows: 60000
    floor: 0.15
    neighbours: 5
    tomek: true

  networks:
    enabled: true
    epochs: 10
    epoch_rows: 20000

  sweeps:
    classifier: "xgboost"
    rows: 12000
    alpha: [0.2, 0.4, 0.6, 0.8, 1.0]
    permutations: [25, 50, 100, 150, 200]
    seeds: [0, 7, 42, 123, 2024]

xfuse:
  groupings: []

  network:
    components: 91
    tokens: 16
    bins: 48
    cap: 50000
    floor: 1000
    epochs: 20
    head_epochs: 3
    epoch_rows: 100000
    batch_size: 256
    learning_rate: 0.003
    patience: 5

  explain:
    rows: 120
    references: 64
    lime_samples: 20000

macml:
  shots: [1, 5, 10]
  test_classes: []
  class_flows: 2000
  idle_seconds: 120.0
  width: 32
  epochs: 50
  epoch_steps: 12
  step_tasks: 8
  patience: 12
  learning_rate: 0.005
  inner_learning_rate: 0.1
  inner_steps: 3
  adaptation_steps: 10
  invented_share: 0.6
  first_order: false
  queries: 15
  test_episodes: 50
