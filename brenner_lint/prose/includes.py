"""How Markdown and reStructuredText take in other files."""

import re

_INCLUDE = re.compile(
    r"""\{\{<\s*include\s+["']?([^"'>\n]+?)["']?\s*>\}\}
      | ^[ \t]*(?:[`:]{3,}\{include\}|\.\.[ ]include::|!include)[ \t]+([^\s<]\S*)
      | ^\#\|[ ]?child:[ ]*([^\s"'\[]+)""",
    re.VERBOSE | re.MULTILINE,
)
# knitr's, in a chunk's options or in a call. One option may name several.
_CHILDREN = re.compile(
    r"""(?:\bchild[ ]*[=:][ ]*(?:c\(|\[|here(?:::here)?\()?|knit_child\()"""
    r"""((?:\s*["'][^"'\n]+["'],?)+)"""
)


def included_in(source: str) -> list[str]:
    names = (
        ["".join(groups) for groups in _INCLUDE.findall(source)]
        if "include" in source or "child" in source
        else []
    )
    lists = _CHILDREN.findall(source) if "child" in source else []
    children = (name for listed in lists for name in re.findall(r"""["']([^"']+)["']""", listed))
    return names + [name for name in children if "." in name]
