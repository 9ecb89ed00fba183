// The grammar in editors/, under the tokenizer that Visual Studio Code uses.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const inRepository = (path) => new URL(`../../../${path}`, import.meta.url);
const read = (path) => readFileSync(inRepository(path), "utf8");

const { scopeName, path } = JSON.parse(read("editors/package.json")).contributes.grammars[0];
const engine = new URL("../node_modules/vscode-oniguruma/release/onig.wasm", import.meta.url);
const grammar = await new textmate.Registry({
  onigLib: oniguruma.loadWASM(readFileSync(engine)).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(read(`editors/${path}`), path),
}).loadGrammar(scopeName);

/** Each token that has a scope of its own, as its text and that scope. */
function tokens(recipe) {
  let stack = textmate.INITIAL;
  const all = recipe.split(/\r?\n/).flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens.map((each) => [line.slice(each.startIndex, each.endIndex), each.scopes[1]]);
  });
  assert.equal(stack.depth, 1, `a bracket stays open in ${recipe}`);
  for (const [text, scope] of all) if (!scope) assert.match(text, /^[\s(){},;]*$/, recipe);
  return all.filter(([, scope]) => scope);
}

test("each kind of word has its scope", () => {
  for (const [recipe, word, scope] of [
    ["param size = 2 in 0..4", "param", "storage.type"],
    ["param size = 2 in 0..4", "in", "keyword.operator.word"],
    ["param size = 2 in 0..4", "0", "constant.numeric"],
    ["param size = 2 in 0..4", "4", "constant.numeric"],
    ["a = 1; höhe = 1.e-3", "höhe", "entity.name.type.stage"],
    ["a = 1; höhe = 1.e-3", "1.e-3", "constant.numeric"],
    ["def bump(p, depth=2) {\n  d = p.xy\n  d\n}", "bump", "entity.name.function"],
    ["def bump(p, depth=2) {\n  d = p.xy\n  d\n}", "d", "entity.name.type.stage"],
    ["def bump(p, depth=2) {\n  d = p.xy\n  d\n}", ".xy", "variable.other.property"],
    ["fbm(a,\n  octaves=3)", "octaves", "variable.parameter"],
    ['import "lib/a#1.noise" # shapes', "import", "keyword.control"],
    ['import "lib/a#1.noise" # shapes', '"lib/a#1.noise"', "string"],
    ['import "lib/a#1.noise" # shapes', "# shapes", "comment"],
    ["precision double", "precision double", "keyword.control"],
    ["mix('#3f7a3a', b, t)", "'#3f7a3a'", "constant.other.color"],
    ["mix('#3f7a3a', b, t)", "t", "variable.language"],
    ["a > 0 and not (b == 2)", "not", "keyword.operator.word"],
    // Names that only look like the language's own.
    ["import = 2", "import", "entity.name.type.stage"],
    ["area * 2", "area", "variable.other"],
    ["x1 + value", "x1", "variable.other"],
    ["x1 + value", "value", "variable.other"],
    ["my_perlin(x)", "my_perlin", "entity.name.function.call"],
    ["(b == 2)", "b", "variable.other"],
  ]) {
    const found = tokens(recipe).find(([text]) => text === word)?.[1];
    assert.ok(found?.startsWith(`${scope}.`), `${word} in ${recipe} is ${found}`);
  }
});

test("every function of the reference is a built-in", () => {
  const names = [...read("docs/reference.md").matchAll(/^### (\w+)/gm)].map((match) => match[1]);
  assert.ok(names.length > 50);
  for (const name of names) {
    assert.match(tokens(`${name}()`)[0][1], name === "pi" ? /^constant/ : /^support.function/);
  }
});

test("every word of the presets and of the manual's recipes has a scope", () => {
  const presets = "crates/noisefield/presets";
  const recipes = readdirSync(inRepository(presets)).map((name) => read(`${presets}/${name}`));
  const manual = read("docs/language.md") + read("docs/reference.md");
  recipes.push(...[...manual.matchAll(/```noise\s([^`]*)```/g)].map((match) => match[1]));
  assert.ok(recipes.length > 80);
  for (const recipe of recipes) assert.ok(tokens(recipe).length > 0);
});
