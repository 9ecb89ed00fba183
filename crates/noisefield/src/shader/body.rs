//! Prints a function's code as statements. What is dead is left out, and what is used once is
//! written where it is used.

use super::branches::{Block, blocks};
use super::locals::{Locals, stem};
use super::syntax::{Expression, Syntax};
use super::target::Language;
use crate::trace::code::{Code, LoopId, Module, NodeId, Op, Type};
use crate::trace::record::Form;

/// An expression longer than this gets a line of its own, and sooner if there is a good name for it.
const LONGEST_INLINE: usize = 84;
const LONGEST_WITH_HINT: usize = 30;

struct Body<'a> {
    syntax: Syntax<'a>,
    module: &'a Module,
    form: Form,
    code: &'a Code,
    uses: Vec<u32>,
    /// Whether each node may be written into its only user.
    is_inline: Vec<bool>,
    /// The live nodes of the function itself, then of each loop.
    scopes: Vec<Vec<NodeId>>,
    texts: Vec<Expression>,
    /// Whether each node is declared before its branch, and assigned in it.
    is_declared: Vec<bool>,
    /// The only result, which needs no line of its own.
    returned: Option<NodeId>,
    lines: Vec<String>,
    depth: usize,
    locals: Locals,
}

fn scope(owner: Option<LoopId>) -> usize {
    owner.map_or(0, |id| id as usize + 1)
}

/// `variable = next`, as `+=` or `*=` where that groups the same.
fn assignment(variable: &str, next: &str) -> String {
    for (operator, weaker) in [("+", &[" + ", " - ", "?"][..]), ("*", &[" "])] {
        if let Some(rest) = next.strip_prefix(&format!("{variable} {operator} "))
            && !weaker.iter().any(|it| rest.contains(it))
        {
            return format!("{variable} {operator}= {rest};");
        }
    }
    format!("{variable} = {next};")
}

/// The lines of a function that returns `results`. Only one that `may_branch` skips any work.
pub(super) fn lines(
    syntax: Syntax<'_>,
    module: &Module,
    form: Form,
    code: &Code,
    results: &[NodeId],
    may_branch: bool,
) -> Vec<String> {
    let uses = code.uses(results);
    let mut is_inline: Vec<_> = uses.iter().map(|&count| count == 1).collect();
    let mut scopes = vec![Vec::new(); code.loops.len() + 1];
    for (value, node) in (0..).zip(&code.nodes).filter(|&(value, _)| uses[value as usize] > 0) {
        scopes[scope(node.owner)].push(value);
        // What was computed before a loop stays there.
        let is_first_value = matches!(node.op, Op::Variable(_));
        for &operand in &node.operands[usize::from(is_first_value)..] {
            is_inline[operand as usize] &= code.node(operand).owner == node.owner;
        }
    }
    let blocks = match may_branch {
        true => blocks(module, code, &uses, results),
        false => vec![Block { nodes: std::mem::take(&mut scopes[0]), ..Block::default() }],
    };
    for &(truth, _) in blocks.iter().flat_map(|block| &block.conditions) {
        is_inline[truth as usize] = false;
    }
    let texts = vec![Expression::default(); code.nodes.len()];
    let lines = Vec::new();
    let mut body = Body {
        syntax,
        module,
        form,
        code,
        uses,
        is_inline,
        scopes,
        texts,
        is_declared: vec![false; code.nodes.len()],
        returned: results.first().copied().filter(|_| results.len() == 1),
        lines,
        depth: 0,
        locals: Locals::new(code, syntax.prefix),
    };
    blocks.iter().for_each(|block| body.block(block));
    let values: Vec<_> = results.iter().map(|&result| body.text(result)).collect();
    match values.len() {
        1 => body.lines.push(format!("return {};", values[0])),
        count => {
            let name = syntax.type_name(Type::Floats(count));
            body.lines.extend(syntax.return_all(&name, count > 4, &values));
        }
    }
    body.lines
}

impl Body<'_> {
    fn text(&self, value: NodeId) -> String {
        self.texts[value as usize].text.clone()
    }

    fn line(&mut self, line: &str) {
        self.lines.push("    ".repeat(self.depth) + line);
    }

    fn declare(&mut self, keyword: &str, name: String, ty: Type, text: &str) -> Expression {
        self.line(&self.syntax.local(keyword, ty, &name, text));
        Expression::atom(name)
    }

    /// The recipe's name for a node, or else a new one.
    fn name(&mut self, value: NodeId) -> String {
        let own = self.code.names.get(&value).cloned();
        own.unwrap_or_else(|| self.locals.fresh(stem(self.module, self.code, value)))
    }

    fn block(&mut self, block: &Block) {
        if block.conditions.is_empty() {
            return self.statements(&block.nodes);
        }
        for &value in &block.results {
            let (name, ty) = (self.name(value), self.code.node(value).ty);
            let zero = self.syntax.constant(ty, 0).text;
            self.texts[value as usize] = self.declare("var", name, ty, &zero);
            self.is_declared[value as usize] = true;
        }
        let condition =
            |&(truth, holds)| format!("{}{}", if holds { "" } else { "!" }, self.text(truth));
        let conditions: Vec<_> = block.conditions.iter().map(condition).collect();
        // Without it, an HLSL compiler may run the block anyway.
        let hint = if self.syntax.language == Language::Hlsl { "[branch] " } else { "" };
        self.line(&format!("{hint}if ({}) {{", conditions.join(" && ")));
        self.depth += 1;
        self.statements(&block.nodes);
        self.depth -= 1;
        self.line("}");
    }

    /// Recurses, through `counted_loop`, once for each depth of loop.
    fn statements(&mut self, nodes: &[NodeId]) {
        for &value in nodes {
            let node = self.code.node(value);
            match node.op {
                Op::Round(_) | Op::Variable(_) => {}
                Op::Loop(id) => self.counted_loop(id),
                Op::Proceed(_) => {
                    self.line(&format!("if (!({})) {{ break; }}", self.text(node.operands[0])));
                }
                _ => self.expression(value),
            }
        }
    }

    fn expression(&mut self, value: NodeId) {
        let (node, syntax) = (self.code.node(value), self.syntax);
        let operands: Vec<_> =
            node.operands.iter().map(|&each| self.texts[each as usize].clone()).collect();
        let mut expression = match node.op {
            Op::Constant(bits) => syntax.constant(node.ty, bits),
            Op::Argument(ref text) => Expression::atom(text.clone()),
            Op::Apply(operator) => syntax.apply(operator, node.ty, &operands),
            Op::Element(array) => syntax.element(&self.module.arrays[array], &operands[0].text),
            Op::Call(function) => {
                let mut texts: Vec<_> =
                    operands.iter().map(|operand| operand.text.as_str()).collect();
                texts.extend((self.form != Form::Plain).then_some("zero"));
                let name = syntax.global(&self.module.functions[function].name);
                Expression::atom(format!("{name}({})", texts.join(", ")))
            }
            Op::Pick(part) => {
                let Type::Floats(count) = self.code.node(node.operands[0]).ty else {
                    unreachable!("only several results are picked from")
                };
                Expression::atom(format!("{}.{}", operands[0].text, Syntax::member(count, part)))
            }
            Op::After => operands[1].clone(),
            _ => unreachable!("`statements` prints loops"),
        };
        if self.is_declared[value as usize] {
            return self.line(&format!("{} = {};", self.text(value), expression.text));
        }
        let is_free = match node.op {
            Op::Constant(_) | Op::Argument(_) | Op::After | Op::Pick(_) => true,
            Op::Call(_) if matches!(node.ty, Type::Floats(_)) => false,
            _ if self.returned == Some(value) && self.is_inline[value as usize] => true,
            _ if self.code.hints.contains_key(&value) => {
                self.is_inline[value as usize] && expression.text.len() <= LONGEST_WITH_HINT
            }
            _ => self.is_inline[value as usize] && expression.text.len() <= LONGEST_INLINE,
        };
        if !is_free || self.code.names.contains_key(&value) {
            let name = self.name(value);
            expression = self.declare("let", name, node.ty, &expression.text);
        }
        self.texts[value as usize] = expression;
    }

    fn counted_loop(&mut self, id: LoopId) {
        let (code, syntax) = (self.code, self.syntax);
        let whole = &code.loops[id as usize];
        let mut variables = whole.variables.clone();
        variables.retain(|&variable| self.uses[variable as usize] > 0);
        for &variable in &variables {
            let node = code.node(variable);
            let (name, first) = (self.name(variable), self.text(node.operands[0]));
            self.texts[variable as usize] = self.declare("var", name, node.ty, &first);
        }
        let round = self.name(whole.round);
        let start = syntax.local("var", Type::Int, &round, "0u");
        self.line(&format!("for ({start} {round} < {}u; {round}++) {{", whole.rounds));
        self.texts[whole.round as usize] = Expression::atom(round);
        self.depth += 1;
        let nodes = std::mem::take(&mut self.scopes[scope(Some(id))]);
        self.statements(&nodes);

        let mut steps: Vec<(String, String)> = Vec::new();
        for variable in variables {
            let node = code.node(variable);
            let mut next = self.text(node.operands[1]);
            // Every next value reads the variables as the round found them.
            let is_stale = next
                .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
                .any(|word| steps.iter().any(|(changed, _)| changed == word));
            if is_stale {
                let name = self.locals.fresh(&format!("next_{}", self.text(variable)));
                next = self.declare("let", name, node.ty, &next).text;
            }
            steps.push((self.text(variable), next));
        }
        for (variable, next) in steps {
            self.line(&assignment(&variable, &next));
        }
        self.depth -= 1;
        self.line("}");
    }
}
