"""Logistic regression: scikit-learn's."""

from sklearn.linear_model import LogisticRegression

METHOD = LogisticRegression
