// CodeMirror, set up for Python. This is a bundle of its own, which codebox.js loads on first use.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const INDENT = "    ";

// These are Pygments' classes, so that code keeps the book's colours, in light and in dark.
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.operator, class: "o" },
  { tag: tags.derefOperator, class: "o" },
  { tag: tags.number, class: "mi" },
  { tag: tags.string, class: "s2" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.meta, class: "nd" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nc" },
]);

/** An editor inside parent. onType gets the code after each change that the reader makes. */
export function createEditor(parent, { label, onType, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  const extensions = [
    pythonLanguage,
    syntaxHighlighting(COLOURS),
    lineNumbers(),
    history(),
    bracketMatching(),
    indentOnInput(),
    indentUnit.of(INDENT),
    tabKey(),
    keymap.of([{ key: "Ctrl-Enter", run }, { key: "Mod-Enter", run }]),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onType(update.state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent, extensions });
  return {
    focus: () => view.focus(),
    /** Other code starts a new history, so that undo takes back only what was typed here. */
    show(code) {
      if (code === view.state.doc.toString()) return;
      view.setState(EditorState.create({ doc: code, extensions }));
    },
  };
}

/** Tab indents, except after Escape, or for someone who has only arrived and is passing through. */
function tabKey() {
  let mayLeave = true;
  const stay = () => (mayLeave = false);
  const observers = EditorView.domEventObservers({
    blur: () => (mayLeave = true),
    pointerdown: stay,
    input: stay,
    paste: stay,
    keydown({ key }) {
      if (key !== "Tab" && key !== "Shift") mayLeave = key === "Escape";
    },
  });
  const run = (view) => !mayLeave && indent(view);
  const shift = (view) => !mayLeave && indentLess(view);
  return [observers, keymap.of([{ key: "Tab", run, shift }])];
}

function indent(view) {
  if (!view.state.selection.main.empty) return indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT), { scrollIntoView: true, userEvent: "input" });
  return true;
}
