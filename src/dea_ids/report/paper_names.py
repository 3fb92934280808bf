"""The names that a reader sees for the columns and rows of the paper's tables."""

COLUMNS = {
    "setup": "Configuration",
    "ks": "KS",
    "ks_pvalue": "KS p-value",
    "ks_threshold": "KS threshold",
    "n": "Rows",
    "n_features": "Features",
    "n_benign": "Benign rows",
    "n_attack": "Attack rows",
    "overlap": "In the stable set",
    "shots": "Labelled rows",
    "benign_shots": "Benign among them",
    "roc_auc": "ROC-AUC",
    "pr_auc": "PR-AUC",
    "macro_f1": "Macro-F1",
    "mann_whitney_u": "Mann-Whitney U",
    "mann_whitney_p": "Mann-Whitney p",
    "validation_benign": "Benign validation rows",
    "new_rows": "Share of new rows",
}
ROWS = {
    "baseline": "Baseline",
    "stable_only": "Stable-only",
    "fewshot": "FewShot",
    "fewshot_stable": "FewShot_Stable",
    "mlp_in_domain": "MLP, within the source",
    "mlp_cross_domain": "MLP, across networks",
    "target_only": "Target-only",
    "coral": "CORAL",
    "logistic": "Logistic regression",
    "cwd_logistic": "CWD + logistic",
    "cwd_logistic_fewshot": "CWD + logistic + few-shot",
    "nearest_mean": "Nearest class mean",
    "random_forest": "Random forest",
    "xgboost": "XGBoost",
    "stable": "KS (the stable set)",
    "random": "Random",
    "mutual_information": "Mutual information",
    "xgboost_importance": "XGBoost importance",
    "ks_wasserstein": "KS + Wasserstein",
    "wasserstein": "Wasserstein",
    "anova": "ANOVA",
    "rfe": "RFE",
    "pca": "PCA",
    "shap": "SHAP",
    "macro_recall": "Macro recall",
    "worst_recall": "Worst recall",
}
ACRONYMS = {"f1", "fpr", "fnr", "tn", "fp", "fn", "tp", "mcc", "auc"}
OUR_ROW_NAMES = ("setup", "selector", "classifier", "method")
FAMILY_SUMMARIES = ("macro_recall", "worst_recall")


def column_name(column: str) -> str:
    if column in COLUMNS:
        return COLUMNS[column]
    for setup in ("fewshot_stable", "fewshot", "stable_only"):
        if column.startswith(setup):
            return f"{ROWS[setup]} {_words(column.removeprefix(setup))}".strip()
    words = _words(column)
    return words[:1].upper() + words[1:]


def row_name(column: str, cell: object) -> object:
    """The names of users' features and families stay as they are."""
    is_ours = column in OUR_ROW_NAMES or (column == "family" and cell in FAMILY_SUMMARIES)
    return ROWS.get(cell, cell) if is_ours and isinstance(cell, str) else cell


def _words(name: str) -> str:
    return " ".join(word.upper() if word in ACRONYMS else word for word in name.split("_") if word)
