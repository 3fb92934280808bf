"""Labels of a user's own table, as people type them."""

import pandas as pd

from dea_ids.config.reading import Reading
from dea_ids.data.dataset import Dataset
from dea_ids.data.pools import read_pool
from dea_ids.data.reference import DataReference
from dea_ids.jobs import study_pools


def written(path, labels):
    path.parent.mkdir(exist_ok=True)
    pd.DataFrame({"bytes": [index % 7 for index in range(len(labels))], "kind": labels}).to_csv(
        path, index=False
    )
    return path


def families(path, **reading):
    (rows,) = Dataset(path, reading=Reading(label_column="kind", **reading)).batches()
    assert rows["label"].null_count == 0
    return rows["family"].to_pylist()


def test_case_and_surrounding_spaces_make_no_new_class(tmp_path):
    path = written(tmp_path / "rows.csv", ["Scan", "scan", " SCAN ", "NORMAL ", " ", "C", "C++"])
    assert families(path) == ["Scan", "Scan", "Scan", "Benign", "C", "C++"]


def test_a_numeric_label_keeps_its_sign(tmp_path):
    path = written(tmp_path / "rows.csv", ["1", "-1", "1.0", "-1.0"])
    assert families(path, benign_labels=["1"]) == ["Benign", "-1", "Benign", "-1"]


def test_a_test_file_takes_the_spellings_of_the_training_file(tmp_path):
    def reference(side, labels):
        path = written(tmp_path / side / "rows.csv", labels * 20)
        return DataReference(location=str(path), reading=Reading(label_column="kind"))

    train, test = tmp_path / "train.parquet", tmp_path / "test.parquet"
    study_pools.draw_train(reference("train", ["normal", "Scan"]), "paper", 100, 0, train)
    study_pools.draw_test(reference("test", ["Normal", "scan", "Worm"]), train, 100, 0, test)
    assert read_pool(test)["family"].tolist() == ["Benign", "Scan", "Worm"] * 20
    assert set(read_pool(test)["label"]) - set(read_pool(train)["label"]) == {"Worm"}
