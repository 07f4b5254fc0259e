"""A page's prose as Markdown, for its notebook. A kind of node that is not known is an error."""

import re

from docutils import nodes

from book.experiments import change

WRAPPED = {nodes.strong: "**{}**", nodes.emphasis: "*{}*"}
PLAIN = (nodes.reference, nodes.inline, nodes.paragraph, nodes.title, nodes.rubric, nodes.entry)


def inline(node):
    """A link keeps only its words, since a notebook travels without the book."""
    if isinstance(node, nodes.Text):
        return re.sub(r"([$*_<|])", r"\\\1", node.astext().replace("\n", " "))
    if isinstance(node, nodes.math):
        return f"${node.astext().strip()}$"
    if isinstance(node, nodes.literal):
        return f"`{node.astext()}`"
    if type(node) not in WRAPPED and not isinstance(node, PLAIN):
        raise TypeError(f"A notebook has no form for {node.tagname}.")
    return WRAPPED.get(type(node), "{}").format("".join(map(inline, node.children)))


def block(node):
    if isinstance(node, nodes.title) and isinstance(node.parent, nodes.section):
        return f"{'##' if isinstance(node.parent.parent, nodes.section) else '#'} {inline(node)}"
    if isinstance(node, nodes.title | nodes.rubric):
        return f"### {inline(node)}"
    if isinstance(node, nodes.math_block):
        return f"$$\n\\begin{{aligned}}\n{node.astext().strip()}\n\\end{{aligned}}\n$$"
    if isinstance(node, change):
        return f"{node[0].astext()}:\n\n{block(node[1])}"
    if isinstance(node, nodes.literal_block):
        return f"```{node.get('language', '')}\n{node.astext()}\n```"
    if isinstance(node, nodes.table):
        rows = [f"| {' | '.join(map(inline, row))} |" for row in node.findall(nodes.row)]
        rows.insert(1, "|---" * len(node.next_node(nodes.row)) + "|")
        return "\n".join(rows)
    text = inline(node)
    item = node.parent
    if isinstance(item, nodes.list_item) and item[0] is node:
        is_numbered = isinstance(item.parent, nodes.enumerated_list)
        return f"{item.parent.index(item) + 1}. {text}" if is_numbered else f"- {text}"
    return text
