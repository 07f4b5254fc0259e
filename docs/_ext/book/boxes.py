"""``.. answer::`` folds its content away, and ``.. slip::`` flags a common mistake."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective


class details(nodes.General, nodes.Element):
    pass


class summary(nodes.General, nodes.TextElement):
    pass


class Answer(SphinxDirective):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self):
        self.assert_has_content()
        title, messages = self.parse_inline(self.arguments[0] if self.arguments else "Answer")
        return [details("", summary("", "", *title), *self.parse_content_to_nodes()), *messages]


class Slip(SphinxDirective):
    has_content = True

    def run(self):
        self.assert_has_content()
        title = nodes.title("", "A common slip")
        return [nodes.admonition("", title, *self.parse_content_to_nodes(), classes=["slip"])]


def _tags(start, end):
    return lambda self, _: self.body.append(start), lambda self, _: self.body.append(end)


def setup(app):
    app.add_node(details, html=_tags('<details class="answer">', "</details>\n"))
    app.add_node(summary, html=_tags("<summary>", "</summary>\n"))
    app.add_directive("answer", Answer)
    app.add_directive("slip", Slip)
    return {"parallel_read_safe": True}
