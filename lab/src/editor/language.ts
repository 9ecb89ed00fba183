// Colours a recipe's words. The library alone decides what they mean.

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

export const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;
export const KEYWORDS = [
  ...["param", "def", "import", "image", "area", "in", "and", "or", "not"],
  ...["precision", "double", "version", "true", "false"],
];
export const INPUTS = ["x", "y", "z", "t"];

function token(stream: StringStream, state: { depth: number }): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^"[^"]*"?/)) return "string";
  if (stream.match(/^(\d+(\.(?!\.)\d*)?|\.\d+)(e[+-]?\d+)?/i)) return "number";
  if (stream.match(NAME)) {
    const word = stream.current();
    // Most of these words may name a stage too.
    if (KEYWORDS.includes(word) && !stream.match(/^\s*=(?!=)/, false)) return "keyword";
    if (stream.match(/^\s*\(/, false)) return "variableName.function";
    if (stream.match(/^\s*=(?!=)/, false))
      return state.depth > 0 ? "propertyName" : "variableName.definition";
    return INPUTS.includes(word) ? "atom" : "variableName";
  }
  if (stream.match("..")) return "operator";
  const sign = stream.next();
  if (sign === "(") state.depth++;
  if (sign === ")") state.depth = Math.max(0, state.depth - 1);
  return "operator";
}

export const language: Extension = [
  StreamLanguage.define({
    startState: () => ({ depth: 0 }),
    token,
    languageData: { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", '"'] } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--faint)" },
      { tag: tags.string, color: "var(--green)" },
      { tag: tags.number, color: "var(--amber)" },
      { tag: tags.keyword, color: "var(--rose)" },
      { tag: tags.atom, color: "var(--rose)", fontStyle: "italic" },
      { tag: tags.function(tags.variableName), color: "var(--blue)" },
      { tag: tags.definition(tags.variableName), color: "#fff", fontWeight: "600" },
      { tag: tags.propertyName, color: "var(--violet)" },
      { tag: tags.operator, color: "var(--muted)" },
    ]),
  ),
];
