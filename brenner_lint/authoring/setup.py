"""Sets a repository up: the pre-commit hook, a workflow and a baseline setting."""

import io
import json
import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.settings import CONFIG_NAME
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Edit, Text, Unreadable
from brenner_lint.syntax.yaml import read_yaml
from brenner_lint.trees import history
from brenner_lint.trees.disk import DiskBlob
from brenner_lint.trees.git import Git
from brenner_lint.writer import Write

PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
WORKFLOW = ".github/workflows/brenner-lint.yml"
BASELINE = ".brenner-lint-baseline.json"

_WORKFLOW = """\
name: brenner-lint
on: [push, pull_request, merge_group]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
"""
_INSTALL_STEPS = """\
      - run: pipx install "git+$REPOSITORY@$REVISION"
        env:
          REPOSITORY: {url}
          REVISION: {revision}
      - run: brenner-lint hook github
        env:
          BRENNER_LINT_TRUSTED_SETTINGS: true
"""
_ACTION_STEP = """\
      - uses: {action}
        with:
          trusted-settings: true
"""


class InstallSource(NamedTuple):
    """The git repository that brenner-lint can be installed from."""

    url: str
    revision: str

    @property
    def is_local(self) -> bool:
        return self.url.startswith("file:") or os.path.isabs(self.url)

    @property
    def url_for_pip(self) -> str:
        """pip takes neither a bare path nor git's short form for ssh."""
        if os.path.isabs(self.url):
            return f"file://{self.url}"
        short = re.fullmatch(r"([^/:]+):(?!//)/?(.*)", self.url)
        return f"ssh://{short[1]}/{short[2]}" if short else self.url


def own_origin() -> InstallSource | None:
    """Where this installation came from, as pip recorded it."""
    from importlib.metadata import distributions
    from urllib.request import url2pathname

    records = (
        installed.read_text("direct_url.json") for installed in distributions(name="brenner-lint")
    )
    record = json.loads(next(filter(None, records), "{}"))
    if "vcs_info" in record:
        return InstallSource(record["url"], record["vcs_info"]["commit_id"])
    folder = url2pathname(urlsplit(record["url"]).path) if "dir_info" in record else ""
    if not os.path.isfile(os.path.join(folder or os.devnull, ".pre-commit-hooks.yaml")):
        return None
    git = Git.discover(folder, inherit=False)
    revision = git and git.root == os.path.realpath(folder) and history.resolve(git, "HEAD")
    return InstallSource(folder, revision) if revision else None


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[\w/][\w/.:@+~-]*[\w/]", text) and re.search(r"[/a-df-z]", text)
    return text if is_plain and text.lower() not in ("true", "false", "null") else json.dumps(text)


def _entry(origin: InstallSource | None) -> list[str]:
    if origin:
        source = [f"- repo: {_scalar(origin.url)}", f"  rev: {_scalar(origin.revision)}"]
        return [*source, "  hooks:", "    - id: brenner-lint"]
    # With no repository to install from, the hook uses the brenner-lint that is on the PATH.
    fields = ["name: brenner-lint", "entry: brenner-lint hook run", "language: system"]
    fields += [f"{flag}: true" for flag in ("always_run", "verbose", "require_serial")]
    fields += ["stages: [pre-commit, pre-merge-commit, pre-push, manual]"]
    return [
        "- repo: local",
        "  hooks:",
        "    - id: brenner-lint",
        *(f"      {field}" for field in fields),
    ]


def _read(workspace: Workspace, path: str) -> tuple[Text, Node | None]:
    blob = DiskBlob.at(workspace.location(path))
    try:
        text = File(path, blob).text if blob else Text(path, "")
        roots = [] if path.endswith(".toml") else read_yaml(text)
    except Unreadable as error:
        raise UsageError(f"{error}; nothing was written to it") from None
    root = next((root for root in roots if root.value is not None), None)
    if root and not isinstance(root.value, dict):
        raise UsageError(f"{path} is not a mapping of keys to values; nothing was written to it")
    return text, root


def _save(workspace: Workspace, text: Text, content: bytes) -> None:
    """Replace a file that `_read` gave, unless it has changed since."""
    location = workspace.location(text.path)
    before = text.edited([]) or (b"" if os.path.isfile(location) else None)
    workspace.writer().write([Write(location, before, content)])


def _appended(text: Text, lines: list[str]) -> Edit:
    start = "" if text.value[-1:] in ("", "\n") else "\n"
    return Edit(len(text.value), len(text.value), start + "".join(f"{line}\n" for line in lines))


def _last_leaf(node: Node) -> Node:
    inner = node.members() or node.items()
    return _last_leaf(inner[-1]) if inner and not node.span.value.startswith(("[", "{")) else node


def _insertion(text: Text, root: Node | None, entry: list[str]) -> Edit:
    """Text is inserted, because dumping the YAML again would change its indentation."""
    if root is None or root["repos"].missing:
        return _appended(text, ["repos:", *(f"  {line}" for line in entry)])
    repos = root["repos"]
    if not repos.items():
        line_end = text.line_at(repos.key_span.start).end
        comment = re.sub(r"^[^#]*?(\s*#.*)?$", r"\1", text.value[repos.key_span.end : line_end])
        return Edit(
            repos.key_span.end, line_end, f":{comment}" + "".join(f"\n  {line}" for line in entry)
        )
    indent = " " * (text.position(repos.span.start)[1] - 1)
    end = text.line_at(max(_last_leaf(repos).span.end - 1, 0)).end
    return Edit(end, end, "".join(f"\n{indent}{line}" for line in entry))


def _round_trip(text: Text, entry: Any) -> str:
    from ruamel.yaml import YAML

    yaml, out = YAML(), io.StringIO()
    yaml.preserve_quotes = True
    document = yaml.load(text.value)
    document["repos"] = document.get("repos") or []
    document["repos"].append(entry)
    yaml.dump(document, out)
    return out.getvalue()


def _value_of(source: str) -> Any:
    try:
        return read_yaml(Text("", source))[-1].value
    except Unreadable:
        return None


def add_hook(workspace: Workspace, origin: InstallSource | None) -> bool:
    """False if a hook of ours is there already."""
    text, root = _read(workspace, PRE_COMMIT_CONFIG)
    repos = root["repos"].items() if root else []
    if root and root["repos"].given and not isinstance(root["repos"].value, list):
        raise UsageError(f"`repos` in {PRE_COMMIT_CONFIG} is not a list; nothing was written to it")
    if any(hook["id"].text == "brenner-lint" for repo in repos for hook in repo["hooks"].items()):
        return False
    lines = _entry(origin)
    edit, (entry,) = _insertion(text, root, lines), _value_of("\n".join(lines))
    wanted = (root.value if root else {}) | {"repos": [*(repo.value for repo in repos), entry]}
    fits = _value_of(text.value[: edit.start] + edit.replacement + text.value[edit.end :]) == wanted
    content = text.edited([edit]) if fits else text.replaced(_round_trip(text, entry))
    _save(workspace, text, content)
    return True


def add_workflow(workspace: Workspace, origin: InstallSource) -> None:
    if on_github := re.search(r"github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", origin.url):
        steps = _ACTION_STEP.format(action=_scalar(f"{on_github[1]}@{origin.revision}"))
    else:
        steps = _INSTALL_STEPS.format(
            url=_scalar(origin.url_for_pip), revision=_scalar(origin.revision)
        )
    workspace.writer().write(
        [Write(workspace.location(WORKFLOW), None, (_WORKFLOW + steps).encode())]
    )


def _with_setting_in_toml(text: Text, keys: Sequence[str], value: Any) -> str:
    import tomlkit

    document = tomlkit.parse(text.value)
    table: Any = document
    for key in ("tool", "brenner-lint", *keys[:-1]):
        table = table.setdefault(key, tomlkit.table(is_super_table=key == "tool"))
    table[keys[-1]] = value
    return tomlkit.dumps(document)


def _with_setting_in_yaml(text: Text, keys: Sequence[str], value: Any) -> str:
    from ruamel.yaml import YAML

    yaml, out = YAML(), io.StringIO()
    yaml.preserve_quotes = True
    yaml.indent(sequence=4, offset=2)
    document = owner = yaml.load(text.value) or {}
    for key in keys[:-1]:
        owner[key] = owner.get(key) or {}
        owner = owner[key]
    owner[keys[-1]] = value
    yaml.dump(document, out)
    return out.getvalue()


def put_setting(
    workspace: Workspace, config_path: str | None, keys: Sequence[str], value: Any
) -> None:
    text, root = _read(workspace, config_path or CONFIG_NAME)
    if text.path.endswith(".toml"):
        content = text.replaced(_with_setting_in_toml(text, keys, value))
    elif root and (root.span.value.startswith("{") or not root[keys[0]].missing):
        content = text.replaced(_with_setting_in_yaml(text, keys, value))
    else:  # added as text, which leaves every other line as it is
        lines = _with_setting_in_yaml(Text("", ""), keys, value).splitlines()
        content = text.edited([_appended(text, lines)])
    _save(workspace, text, content)
