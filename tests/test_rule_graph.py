from itertools import combinations

import pytest

from dea_ids.report.graph_plot import arrange
from dea_ids.workflow.graph import rule_graph


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("graph"))
        return rule_graph("paper", {})


def test_the_graph_is_the_workflows_and_shows_the_seal(graph):
    assert graph.needs["drift"] == {"pool\nsource", "pool\ntarget_train"}
    tested = graph.reached_by_test_rows()
    assert {"pool\ntarget_test", "second_target_pool", "evaluate", "metrics_table"} <= tested
    assert not tested & {"drift", "fit", "shap"}


def test_the_drawing_keeps_every_dependency_and_points_down(graph):
    assert graph.without_implied_edges().upstream() == graph.upstream()
    drawing = arrange(graph)
    assert all(drawing.places[route[0]][1] < drawing.places[route[-1]][1] for route in drawing.routes)
    assert all(one != other for one, other in combinations(drawing.places.values(), 2))
