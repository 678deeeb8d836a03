"""`evidence resolve`: merges conflicted packs, and mends the citations of changed ids."""

import json
import re
from typing import NamedTuple

from brenner_lint.authoring.mentions import citing_files, may_be_a_name, mentions_in
from brenner_lint.authoring.merge_state import MergeState
from brenner_lint.authoring.pack_merging import Merged, Renames, Value, merge, renamed
from brenner_lint.authoring.threads import Refused, ThreadFolder
from brenner_lint.engine.workspace import Workspace
from brenner_lint.formats import layout
from brenner_lint.phrases import one_line
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Edit, Unreadable, where
from brenner_lint.writer import Write

_CONFLICT = re.compile(r"(?ms)^<{7}[^\n]*\n(.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\n(.*?)^>{7}[^\n]*\n?")
_NO_PACK: Value = {"records": []}


class ResolvedThread(NamedTuple):
    id: str
    renamed: list[tuple[str, str]]
    ready: list[str]  # to be added to the index
    still_in_conflict: list[str]
    may_have_more_commits: bool


def _sides_of(text: str) -> tuple[str, str]:
    """What taking our side, or theirs, of every conflict would leave."""
    return _CONFLICT.sub(r"\1", text), _CONFLICT.sub(r"\2", text)


def _with_new_ids(file: File, renames: Renames) -> str:
    pieces, done, text = [], 0, file.decoded.value
    for id, span in sorted(mentions_in(file), key=lambda mention: mention[1].start):
        if (new := renamed(id, renames)) != id:
            if may_be_a_name(span):
                raise Refused(f"{where(span)}: cannot tell whether this {id} is a citation")
            pieces += [text[done : span.start], new]
            done = span.end
    return "".join([*pieces, text[done:]])


def _by_lines(file: File, state: MergeState, merged: Merged) -> bytes:
    """For a file that was edited since git merged it: each line goes by the side that has it."""
    lines = state.lines_of_sides(file.path)
    edits = []
    for id, span in mentions_in(file):
        meanings = [renamed(id, merged.of_ours), renamed(id, merged.of_theirs)]
        if meanings == [id, id]:
            continue
        line = one_line(span.text.line_at(span.start).value)
        meant = {new for new, own in zip(meanings, lines, strict=True) if line in own}
        if len(meant) != 1 or may_be_a_name(span):
            raise Refused(f"{where(span)}: cannot tell which {id} this means")
        edits.append(Edit(span.start, span.end, meant.pop()))
    return file.decoded.edited(edits)


def _mended(file: File, state: MergeState, merged: Merged) -> bytes:
    """The sides are merged again with their new ids, since git joins lines that only look alike."""
    text, versions = file.decoded, state.versions(file.path)
    if versions is None:
        return _by_lines(file, state, merged)
    before = [version.decoded.value for version in versions]
    after = list(map(_with_new_ids, versions, (merged.of_base, merged.of_ours, merged.of_theirs)))
    if before == after:
        return _by_lines(file, state, merged)
    mended, present = state.merged_text(*after), _sides_of(text.value)
    if present == _sides_of(mended):
        return file.blob.read()
    if present == _sides_of(state.merged_text(*before)):
        return text.replaced(mended)
    return _by_lines(file, state, merged)


def _merged_pack(folder: ThreadFolder, versions: list[File]) -> Merged:
    base, ours, theirs = (
        folder.parse(version.blob.read(), advice="") if version.blob.size else None
        for version in versions
    )
    if not ours or not theirs:
        raise Refused("one side deleted the pack; keep or remove it with git")
    for pack in (ours, theirs):
        ids = [record.id for record in pack.records]
        ids += [excerpt.id for record in pack.records for excerpt in record.excerpts]
        if len(set(ids)) < len(ids):
            raise Refused("one side already uses an id twice; mend that on its branch")
    return merge(base.raw.value if base else _NO_PACK, ours.raw.value, theirs.raw.value)


def _saved(merged: Merged, present: File, state: MergeState, versions: list[File]) -> bytes:
    """Never in place of somebody's own resolution."""
    texts, text = [version.decoded.value for version in versions], present.decoded
    indent = re.search(r"\n([ \t]+)", texts[1])
    content = json.dumps(merged.pack, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    is_as_git_left_it = _CONFLICT.search(text.value) or text.value == state.merged_text(*texts)
    if not is_as_git_left_it and text.value != content:
        raise Refused("it was mended by hand; `git checkout --merge` on it undoes that")
    return text.replaced(content)


def _renames(merged: Merged) -> list[tuple[str, str]]:
    return [
        (f"{side} {old}", new)
        for side, changed in (("the current", merged.of_ours), ("the incoming", merged.of_theirs))
        for old, new in changed.items()
        if "#" not in old or old.partition("#")[0] not in changed
    ]


def _plan(folder: ThreadFolder, state: MergeState) -> tuple[ResolvedThread, list[Write]] | None:
    """git may also merge a pack without a conflict, and leave two records with one id."""
    thread, versions = folder.thread, state.versions(folder.thread.pack) or []
    is_conflicted = thread.pack in state.stages
    has_diverged = (
        bool(versions)
        and all(version.blob.size for version in versions[1:])
        and versions[0].digest != versions[1].digest
    )
    merged = _merged_pack(folder, versions) if is_conflicted or has_diverged else None
    renames = _renames(merged) if merged else []
    if not (is_conflicted or renames or thread.rendering in state.stages):
        return None
    present = folder.require_pack()
    contents = {thread.pack: present.blob.read()}
    if merged and (is_conflicted or renames):
        contents[thread.pack] = _saved(merged, present, state, versions)
        for file in citing_files(folder) if renames else ():
            if (mended := _mended(file, state, merged)) != file.blob.read():
                contents[file.path] = mended
    rendering = folder.new_rendering(folder.parse(contents[thread.pack], advice=""))
    if rendering is not None:
        contents[thread.rendering] = rendering
    conflicted = [path for path, new in contents.items() if re.search(rb"(?m)^<{7} ", new)]
    ready = sorted({*contents, thread.rendering}.difference(conflicted))
    return ResolvedThread(thread.id, renames, ready, conflicted, state.is_picking), folder.writes(
        contents
    )


def resolve(workspace: Workspace) -> list[ResolvedThread]:
    """Every thread, or none: where it cannot decide, nothing is written."""
    if workspace.git is None:
        return []
    resolved, writes = [], []
    with workspace.writer() as locked:
        state = MergeState(workspace.git)
        threads = filter(None, map(layout.thread_holding, [*state.stages, *state.incoming_paths()]))
        packs = (layout.thread_of(path) for path in state.stages if layout.is_pack(path))
        for thread in sorted({*threads, *packs}):
            try:
                plan = _plan(ThreadFolder(workspace, thread), state)
            except (Refused, Unreadable) as error:
                raise Refused(
                    f"{workspace.shown(thread.pack)}: {error}\nnothing was written"
                ) from None
            if plan:
                resolved.append(plan[0])
                writes += plan[1]
        locked.write(writes)
    return resolved
