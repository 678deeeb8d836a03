"""A case file's fields and identity."""

import re
from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.formats.molecules.case import RATES, Case
from brenner_lint.phrases import quoted
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import schema_problems, unknown_keys
from brenner_lint.rules.registry import rule
from brenner_lint.syntax import json_edits

_INCHIKEY = re.compile(r"[A-Z]{14}-[A-Z]{10}-[A-Z]")
_UUID = r"(?i)[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"


@rule("case/schema", Severity.ERROR, "`brenner-lint schema case` describes every field.")
def schema(case: Case, repo: Repo) -> Iterator[Problem]:
    """A required field is missing, or a value has the wrong type, range or spelling.

    ```diff
    # cases/*.json
    -"request_status": "requested"
    +"request_status": "queued"
    ```
    """
    return schema_problems(case.violations)


@rule("case/unknown-field", Severity.WARNING, "Correct or remove it; nothing reads it.")
def unknown_field(case: Case, repo: Repo) -> Iterator[Problem]:
    """A key is not part of the format. It is most often a misspelling.

    ```diff
    # cases/*.json
    -"notes"
    +"note"
    ```
    """
    return unknown_keys(case.violations)


@rule("case/misplaced-field", Severity.WARNING, "Move it up one level.", fix=True)
def misplaced_field(case: Case, repo: Repo) -> Iterator[Problem]:
    """A neighbour rate lies under `atb`, not directly under `evidence_readiness`.

    The fix moves it, unless another value is already there.

    ```diff
    # cases/*.json
    -"atb": {
    +"atb": {"neighbor_atb_success_rate": 0.5,
    ```
    """
    readiness = case.raw["evidence_readiness"]
    for name in RATES:
        if (node := readiness["atb"][name]).missing:
            continue
        edits = [json_edits.remove(node)]
        is_rate = node.value is None or (node.number is not None and 0 <= node.number <= 1)
        if readiness[name].missing and is_rate:
            index = list(readiness.value).index("atb") + 1
            edits.append(json_edits.insert(readiness, node.value, name, index))
        elif readiness[name].value != node.value:
            edits = []
        message = f"{name} belongs directly under evidence_readiness, not under atb"
        yield Problem(node.key_span, message, fix=Fix(case.path, edits) if edits else None)


@rule("case/id", Severity.ERROR, "Name the file, and set case_id, after the query's InChIKey.")
def case_id(case: Case, repo: Repo) -> Iterator[Problem]:
    """`case_id` is not the file's name, or not the query's InChIKey.

    Where the InChIKey is null, the id is a UUID.

    ```diff
    # cases/*.json -> cases/pyrene.json
    ```
    """
    node, key, name = case.root["case_id"], case.root["query"]["inchikey"], paths.stem(case.path)
    if node.text is None:
        return
    if key.text is not None and key.text != node.text:
        yield Problem(node.span, f"case_id must be the query's InChIKey, {quoted(key.text)}")
    elif key.value is None and not re.fullmatch(_UUID, node.text):
        yield Problem(node.span, "the query has no InChIKey, so case_id must be a UUID")
    elif node.text != name:
        yield Problem(node.span, f"the file must be named {node.text}.json, not {name}.json")


@rule("case/inchikey", Severity.WARNING, "Work the key out from the SMILES; do not type it.")
def inchikey(case: Case, repo: Repo) -> Iterator[Problem]:
    """A key is not shaped like an InChIKey: 14 capitals, 10 capitals and one, with hyphens.

    ```diff
    # cases/*.json
    -"neighbor_inchikey": "YNPNZTXNASCQKK-UHFFFAOYSA-N"
    +"neighbor_inchikey": "phenanthrene"
    ```
    """
    neighbors = (neighbor["neighbor_inchikey"] for neighbor in case.root["neighbors"].items())
    for node in [case.root["query"]["inchikey"], *neighbors]:
        if node.text is not None and not _INCHIKEY.fullmatch(node.text):
            yield Problem(node.span, f"{quoted(node.text)} is not shaped like an InChIKey")
