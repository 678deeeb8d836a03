"""A case file: what is known of one molecule, its gate and its plan."""

from functools import cached_property
from typing import NamedTuple

from brenner_lint.formats.document import JsonDocument
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node

KEY_FIELDS = ("delta_volume", "delta_gap", "delta_dihedral", "excitation_energy")
RATES = ("neighbor_atb_success_rate", "neighbor_atb_keyfield_rate")
LADDER = ("compute_target_atb", "literature_search", "request_min_experiment_emission")


def absent_key_fields(atb: Node) -> list[str]:
    return [name for name in KEY_FIELDS if not atb["features_summary"][name].given]


class Gate(NamedTuple):
    is_open: bool
    because: str


class Case(JsonDocument):
    schema = "case"

    @staticmethod
    def recognises(file: File) -> bool:
        text = file.preview
        return '"case_version"' in text or '"evidence_readiness"' in text

    @staticmethod
    def landmarks(file: File) -> set[str]:
        return {f"{file.json['case_id'].text} {file.json['query']['created_at'].text}"}

    @cached_property
    def readiness(self) -> Node:
        return self.root["evidence_readiness"]

    @property
    def recorded_gate(self) -> Node:
        return self.readiness["current_gate"]["ready_for_reasoning"]

    @cached_property
    def gate(self) -> Gate | None:
        """What the evidence gives, or None where a fact that would decide it cannot be read."""
        atb = self.readiness["atb"]
        status, absent = atb["cache_status"].text, absent_key_fields(atb)
        has_emission = self.readiness["minimal_experiment_available"]["has_emission"].boolean
        unreadable = any(atb["features_summary"][name].invalid for name in KEY_FIELDS)
        if has_emission:
            return Gate(True, "has_emission is true")
        if status is None or (status == "success" and unreadable):
            return None
        if status == "success" and not absent:
            return Gate(True, "the aTB run succeeded and has all four key fields")
        if has_emission is None:
            return None
        if status == "success":
            lack = f"features_summary lacks {', '.join(absent)}"
        else:
            lack = f'cache_status is "{status}"'
        return Gate(False, f"has_emission is false and {lack}")
