import pytest

from tests.project import CASE

COMPLETE = {"delta_volume": 0, "delta_gap": 0.1, "delta_dihedral": -1, "excitation_energy": 3}
REPORT = "reports/2.json"


@pytest.mark.parametrize(
    ("atb", "has_emission", "because"),
    [
        ({"cache_status": "success", "features_summary": COMPLETE}, False, "all four key fields"),
        ({"cache_status": "failed"}, True, "has_emission is true"),
        (
            {"cache_status": "success", "features_summary": COMPLETE | {"delta_gap": None}},
            False,
            None,
        ),
        ({"cache_status": "success", "features_summary": None}, False, None),
        ({"cache_status": "pending", "features_summary": COMPLETE}, False, None),
    ],
)
def test_the_gate_follows_the_evidence(project, atb, has_emission, because):
    with project.editing(CASE) as case:
        case["evidence_readiness"]["atb"] |= atb
        case["evidence_readiness"]["minimal_experiment_available"]["has_emission"] = has_emission
    problems = project.check(select=("case/gate",)).problems
    assert [because in problem.message for problem in problems] == [True] * bool(because)


def test_a_wrong_value_trips_no_rule_that_reads_it(project):
    with project.editing(CASE) as case:
        case["neighbors"][0]["sim"] = "0.6"
        case["evidence_readiness"]["minimal_experiment_available"]["has_emission"] = "yes"
        case["history"][0]["timestamp"] = "soon"
    assert project.rules() == ["case/schema"] * 3


def test_a_score_may_be_null_only_without_the_neighbours_for_it(project):
    with project.editing(CASE) as case:
        case["risk_scores"]["neighbor_gap"] = None
    assert project.rules() == ["case/schema"]
    with project.editing(CASE) as case:
        del case["neighbors"][1], case["evidence_readiness"]["neighbor_atb_success_rate"]
        case["risk_scores"]["mean_topk_sim"] = 0.6
    assert project.rules() == []


def test_times_with_and_without_a_zone_are_not_compared(project):
    project.replace(
        CASE, '"timestamp": "2026-03-05T14:00:00Z"', '"timestamp": "2026-03-05T07:00:00"'
    )
    assert project.rules() == []


def test_moving_misplaced_rates_keeps_the_style_and_is_no_change(project):
    with project.editing(CASE) as case:
        readiness = case["evidence_readiness"]
        rate = readiness.pop("neighbor_atb_success_rate")
        readiness["atb"] |= {"neighbor_atb_success_rate": rate, "neighbor_atb_keyfield_rate": rate}
    project.commit()
    assert project.fix() == project.rules() == []
    fixed = project.read(CASE)
    with project.editing(CASE) as case:
        assert case["evidence_readiness"]["neighbor_atb_keyfield_rate"] == rate
    assert project.read(CASE) == fixed


@pytest.mark.parametrize("format", ["full", "json", "github", "sarif", "gitlab", "junit"])
def test_a_private_comment_is_never_printed(project, format):
    project.replace(REPORT, '"coverage": 0.45', '"comment": "SECRET", "coverage": 45')
    output = project.cli("check", "--output-format", format, status=1).output
    assert "report/private-field" in output
    assert "SECRET" not in output


def test_a_reports_ladder_allows_further_steps_but_keeps_its_order(project):
    with project.editing(REPORT) as report:
        report["evidence_readiness"]["evidence_ladder_action_plan"].insert(0, "ask_the_supplier")
    assert project.rules() == []
    with project.editing(REPORT) as report:
        report["evidence_readiness"]["evidence_ladder_action_plan"].reverse()
    assert "must come after compute_target_atb" in project.only().message


def test_the_key_field_rate_is_compared_only_where_the_summaries_are_given(project):
    with project.editing(CASE) as case:
        case["evidence_readiness"]["neighbor_atb_keyfield_rate"] = 1.0
    assert project.rules() == ["case/score"]
    with project.editing(CASE) as case:
        del case["neighbors"][1]["neighbor_atb"]["features_summary"]
    assert project.rules() == []


def test_a_closed_gate_needs_a_step_of_the_ladder(project):
    with project.editing(CASE) as case:
        case["evidence_readiness"]["atb"]["cache_status"] = "absent"
        case["evidence_readiness"]["current_gate"]["ready_for_reasoning"] = False
        case["action_plan"] = ["collect_spectra"]
    messages = [problem.message for problem in project.check(select=("case/action-plan",)).problems]
    assert any("the plan needs compute_target_atb" in message for message in messages)
