"""What users store, made from synthetic data, with the results that it gave when it was written.

For a release with a new format version:  python tests/stored_support.py tests/stored/version2
"""

import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from detector_support import fit_detector, write_headers
from neural_support import quick

import dea_ids
from dea_ids.config.demo import Demo
from dea_ids.config.macml import Macml
from dea_ids.data import demo
from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.paths import PROJECT
from dea_ids.seeds import random_stream
from dea_ids.traffic.simulator.attacks import ATTACKS, attack_traffic
from dea_ids.traffic.simulator.networks import CLINIC, benign_traffic
lazy from dea_ids.detector.few_shot import adapt_to_captures, classify_captures
lazy from dea_ids.models.macml.stored import Details, Start, untrained_network

DETECTORS = {"of_tables": "rows.csv", "of_captures": "port_scan.pcap"}
NETWORKS = ["two_stage_cnn", "tab_transformer", "x_fuse"]


def detector_results(folder, name):
    return dea_ids.score(folder / name, folder / DETECTORS[name], explain=True).drop(columns="file")


def network_results(folder, name):
    model = CLASSIFIERS[name].load(folder / f"{name}.safetensors")
    return pd.DataFrame(model.predict_proba(pd.read_csv(folder / "rows.csv")), columns=model.classes_)


def flow_results(folder, model):
    captures = [str(folder / name) for name in ("benign.pcap", "port_scan.pcap")]
    with tempfile.TemporaryDirectory() as scratch:
        classify_captures(model, captures, output := Path(scratch, "flows.parquet"), 0.5)
        return pd.read_parquet(output).drop(columns="file")


def adapt(folder, output):
    benign, attack = [str(folder / "benign.pcap")], [str(folder / "port_scan.pcap")]
    adapt_to_captures(folder / "macml.safetensors", benign, attack, output, shots=10)
    return output


def _write_detectors(folder, scratch):
    small = {"trees": 20, "random_trees": 2, "benign_kinds": 3, "benign_windows": 400}
    fit_detector(scratch / "target", scratch / "of_tables", window_packets=100, **small)
    write_headers(benign_traffic(random_stream(1), CLINIC, CLINIC.epoch, 600), scratch / "day.pcap")
    by_host = {"captures": {"by_host": True}}
    fit_detector(scratch / "day.pcap", scratch / "of_captures", reference=by_host, **small)
    for name in DETECTORS:
        shutil.copytree(scratch / name / "detector", folder / name)
        detector_results(folder, name).to_parquet(folder / f"{name}.parquet")


def _write_networks(folder):
    rows = pd.read_csv(folder / "rows.csv")
    for name in NETWORKS:
        model = quick(name, bins=4)
        model.fit(rows, np.array(["Benign", "a", "b"]).repeat(len(rows) // 3))
        model.save(folder / f"{name}.safetensors")
        network_results(folder, name).to_parquet(folder / f"{name}.parquet")
    details = Details.model_validate(Macml().plain() | {"classes": ["Benign", "a"], "synthetic": True})
    Start(dict(untrained_network(details.width, 0)), details).save(folder / "macml.safetensors")
    flow_results(folder, adapt(folder, folder / "adapted.safetensors")).to_parquet(folder / "adapted.parquet")


def write_archive(name):
    with tempfile.TemporaryDirectory() as temporary:
        scratch, folder = Path(temporary), Path(temporary, "stored")
        folder.mkdir()
        shutil.copy(PROJECT / "config/config.yaml", folder)
        demo.write_target(scratch / "target", "train", Demo(scale=0.1))
        files = [next((scratch / "target").glob(f"{start}*")) for start in ("Benign", "ARP", "Recon-Port")]
        pd.concat(pd.read_csv(each, nrows=100) for each in files).to_csv(folder / "rows.csv", index=False)
        random = random_stream(0)
        write_headers(benign_traffic(random, CLINIC, CLINIC.epoch, 30), folder / "benign.pcap")
        scan = attack_traffic(random, CLINIC, ATTACKS["port_scan"], CLINIC.epoch, 3)
        write_headers(scan, folder / "port_scan.pcap")
        _write_detectors(folder, scratch)
        _write_networks(folder)
        shutil.make_archive(name, "zip", folder)


if __name__ == "__main__":
    write_archive(sys.argv[1])
