# The whole workflow at a small cost, for checks. Its figures mean nothing.
demo:
  scale: 0.1
xgboost:
  n_estimators: 20
paper:
  shap_rows: 200
  ks_thresholds: [0.05, 0.1]
  fewshot_sizes: [50, 1000]
  fewshot_seeds: [101, 202]
  calibration_rows: [50]
  contamination: [0, 0.1]
  pool_seeds: [7]
