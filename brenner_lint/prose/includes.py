"""How Markdown and reStructuredText take in other files."""

import re

_INCLUDE = r"""(?mx) \{\{<\s*include\s+["']?([^"'>\n]+?)["']?\s*>\}\}
    | ^[ \t]*(?:[`:]{3,}\{include\}|\.\.[ ]include::|!include)[ \t]+([^\s<]\S*)
    | ^\#\|[ ]?child:[ ]*([^\s"'\[]+)"""
# knitr's, in a chunk's options or in a call. One option may name several.
_CHILDREN = (
    r"""(?:\bchild[ ]*[=:][ ]*(?:c\(|\[|here(?:::here)?\()?|knit_child\()"""
    r"""((?:\s*["'][^"'\n]+["'],?)+)"""
)
# Each of these starts with a fixed word, which is sought many times faster.
_SIGNS = (r"include(?:(?<=[<!]include)|(?<=[<\s]\sinclude)|\}|::)", r"child[ ]*[=:(]")


def included_in(source: str) -> list[str]:
    if not any(re.search(sign, source) for sign in _SIGNS):
        return []
    names = ["".join(groups) for groups in re.findall(_INCLUDE, source)]
    lists = re.findall(_CHILDREN, source)
    children = (name for listed in lists for name in re.findall(r"""["']([^"']+)["']""", listed))
    return names + [name for name in children if "." in name]
