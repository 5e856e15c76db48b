// CodeMirror, set up for Python in the page's own colours.
import * as cm from "../../vendor/codemirror-6.45/codemirror.js";

const { tags } = cm;

const colours = cm.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--violet)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--accent)", fontWeight: "700" },
  { tag: [tags.number, tags.string], color: "var(--result)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const theme = cm.EditorView.theme({
  "&": { flex: "1", minHeight: "0", margin: "2px" },
  "&.cm-focused": { outline: "2px solid var(--accent)", borderRadius: "0.3rem" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "var(--card)", color: "var(--muted)" },
  ".running": { background: "var(--written-fill)", boxShadow: "inset 3px 0 var(--written)" },
  ".faulty": { textDecoration: "underline wavy var(--error)", textUnderlineOffset: "0.25em" },
});

/** Left to replace coloured text itself, Chrome tries an inline style, which our policy reports. */
const typeOverSelection = cm.EditorView.domEventHandlers({
  /** @type {(event: InputEvent, view: any) => boolean} */
  beforeinput(event, view) {
    const selection = view.root.getSelection?.(); // only Chrome's shadow roots have this
    if (event.inputType !== "insertText" || !event.data || event.isComposing || selection?.type !== "Range") return false;
    const range = selection.getRangeAt(0);
    const [from, to] = [view.posAtDOM(range.startContainer, range.startOffset), view.posAtDOM(range.endContainer, range.endOffset)];
    const insert = view.state.toText(event.data);
    view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const marks = new cm.Compartment();

/**
 * @param {ShadowRoot} root
 * @param {{code: string, label: string, onChange: () => void, onRun: () => void}} options
 */
export function createView(root, { code, label, onChange, onRun }) {
  const keys = [
    { key: "Mod-Enter", run: () => (onRun(), true) },
    { key: "Tab", run: cm.indentMore, shift: cm.indentLess },
  ];
  const extensions = [
    cm.pythonLanguage,
    cm.syntaxHighlighting(colours),
    cm.indentUnit.of("    "),
    cm.indentOnInput(),
    cm.bracketMatching(),
    cm.lineNumbers(),
    cm.history(),
    cm.keymap.of([...keys, ...cm.defaultKeymap, ...cm.historyKeymap]),
    cm.EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": "hint", tabindex: "0" }),
    cm.EditorView.updateListener.of((/** @type {{docChanged: boolean}} */ update) => update.docChanged && onChange()),
    marks.of([]),
    typeOverSelection,
    theme,
  ];
  return new cm.EditorView({ state: cm.EditorState.create({ doc: code, extensions }), root, parent: root });
}

/**
 * @param {any} view
 * @param {Record<string, number>} lines each class, and the line to give it to, if not 0
 */
export function markLines(view, lines) {
  const { doc } = view.state;
  const marked = Object.entries(lines).filter(([, line]) => line > 0 && line <= doc.lines);
  const ranges = marked.map(([kind, line]) => cm.Decoration.line({ class: kind }).range(doc.line(line).from));
  view.dispatch({ effects: marks.reconfigure(cm.EditorView.decorations.of(cm.Decoration.set(ranges, true))) });
  if (!marked.length) return;
  // By hand, since CodeMirror's own way would scroll the page too, away from the figure.
  const { top, height } = view.lineBlockAt(doc.line(marked[0][1]).from);
  const box = view.scrollDOM;
  if (top < box.scrollTop || top + 2 * height > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight / 2;
}

/** A phone's keyboard has no keys for these. */
export const TOOLS = { Indent: cm.indentMore, Outdent: cm.indentLess, Undo: cm.undo, Redo: cm.redo };
