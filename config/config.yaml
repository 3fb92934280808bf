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

audit: {}

detector: {}

studies:
  protocols: ["sound"]
  max_rows: 250000

woa: {}

acafs: {}

xfuse:
  groupings: []

  network:
    components: 91
    tokens: 16
    bins: 48
    cap: 50000
    floor: 1000
    epochs: 20
    head_epochs: 10
    epoch_rows: 100000
    batch_size: 256
    learning_rate: 0.003
    patience: 5

  explain:
    rows: 120
    references: 64
    lime_samples: 4000

macml: {}
