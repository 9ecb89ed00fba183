// Completion and help. All about functions comes from the library's catalog.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  completionKeymap,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { type EditorView, type Tooltip, hoverTooltip, keymap } from "@codemirror/view";
import { type FunctionInfo, functions } from "noisefield";

import { INPUTS, KEYWORDS, NAME } from "./language";
import { STATEMENTS, type Topic } from "./statements";

/** How far back a call's opening bracket is looked for. */
const REACH = 4000;

let known: Map<string, FunctionInfo> | undefined;

function catalog(): Map<string, FunctionInfo> {
  return (known ??= new Map(functions().map((each) => [each.name, each])));
}

/** The innermost built-in function whose brackets hold `position`. */
function callAround(state: EditorState, position: number): FunctionInfo | undefined {
  const before = state.sliceDoc(Math.max(0, position - REACH), position);
  const open: (string | undefined)[] = [];
  for (const [match, name] of before.matchAll(/"[^"\n]*"|#.*|(\w*)\(|\)|\w+/g)) {
    if (name !== undefined) open.push(name);
    else if (match === ")") open.pop();
  }
  return catalog().get(open.findLast((name) => name !== "") ?? "");
}

/** That function, or else the kind of statement that `position` is in. */
export function topicAround(state: EditorState, position: number): Topic | undefined {
  const [, first = "", second] =
    /^\s*(\w+)\s+(?![\s=])(\w*)/.exec(state.doc.lineAt(position).text) ?? [];
  return callAround(state, position) ?? STATEMENTS.get(second === "in" ? second : first);
}

function element(tag: string, text: string, ...children: Node[]): HTMLElement {
  const node = document.createElement(tag);
  node.append(text, ...children);
  return node;
}

function card({ signature, help, options = [] }: Topic): HTMLElement {
  const rows = options.flatMap((option) => [
    element("dt", option.name),
    element("dd", option.help.replaceAll("`", "")),
  ]);
  const node = element(
    "div",
    "",
    element("code", signature),
    element("p", help.replaceAll("`", "")),
    element("dl", "", ...rows),
  );
  node.className = "help-card";
  return node;
}

function ownNames(state: EditorState): Completion[] {
  const definitions = new RegExp(
    `^[ \\t]*(?:(param|def|image) +)?(${NAME.source})(?= *[=(])`,
    "gmu",
  );
  return [...state.doc.toString().matchAll(definitions)]
    .filter(([, keyword, name]) => keyword || !catalog().has(name))
    .map(([, keyword, label]) => ({ label, detail: keyword ?? "stage", boost: 1 }));
}

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const call = callAround(state, pos);
  const word = context.matchBefore(/\w+\s*=\s*"\w*/);
  if (word) {
    const words = call?.options.find(({ name }) => name === word.text.split(/\W/)[0])?.words ?? [];
    return {
      from: word.from + word.text.indexOf('"') + 1,
      options: words.map((label) => ({ label })),
    };
  }
  const typed = context.matchBefore(/\w+/);
  const inside = syntaxTree(state).resolveInner(pos, -1).name;
  if (["comment", "string", "number"].includes(inside) || !(typed || context.explicit)) return null;
  const options: Completion[] = [
    ...(call?.options ?? []).map(({ name, help, default: usual }) => ({
      label: `${name}=`,
      detail: usual,
      info: help.replaceAll("`", ""),
      boost: 2,
    })),
    ...ownNames(state),
    ...INPUTS.map((label) => ({ label, detail: "input", boost: 3 })),
    ...KEYWORDS.map((label) => {
      const topic = STATEMENTS.get(label);
      return { label, boost: -1, info: topic && (() => card(topic)) };
    }),
    ...[...catalog().values()].map((each) => ({
      label: each.name,
      detail: each.group.toLowerCase(),
      info: () => card(each),
    })),
  ];
  return { from: typed?.from ?? pos, options, validFor: /^\w*$/ };
}

function explain({ state }: EditorView, position: number): Tooltip | null {
  const word = state.wordAt(position);
  if (!word || syntaxTree(state).resolveInner(word.from, 1).name === "comment") return null;
  const isCall = state.sliceDoc(word.to, word.to + 1) === "(";
  const found = (isCall ? catalog() : STATEMENTS).get(state.sliceDoc(word.from, word.to));
  return found ? { pos: word.from, end: word.to, create: () => ({ dom: card(found) }) } : null;
}

/** After a name that is typed in full, Enter starts a line, unless another has been chosen. */
function acceptIfUnfinished(view: EditorView): boolean {
  const { state } = view;
  const word = state.wordAt(state.selection.main.head);
  const typed = word ? state.sliceDoc(word.from, word.to) : "";
  const code = state.doc.toString().replace(/#.*/g, "");
  const uses = code.match(new RegExp(NAME, "gu"))?.filter((name) => name === typed).length ?? 0;
  const isWhole = uses > 1 || catalog().has(typed) || [...INPUTS, ...KEYWORDS].includes(typed);
  return isWhole && !selectedCompletionIndex(state) ? false : acceptCompletion(view);
}

export const help: Extension = [
  autocompletion({
    override: [complete],
    icons: false,
    defaultKeymap: false,
    // So that a quick Tab completes, and does not leave the editor.
    activateOnTypingDelay: 0,
    interactionDelay: 0,
  }),
  Prec.highest(
    keymap.of([
      { key: "Enter", run: acceptIfUnfinished },
      { key: "Tab", run: acceptCompletion },
      ...completionKeymap.filter(({ key }) => key !== "Enter"),
    ]),
  ),
  hoverTooltip(explain),
];
