//! A whole export: the header, the tables and functions that it uses, and its entry points.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::body;
use super::branches::is_search;
use super::hosted::{HostedShader, HostedTable};
use super::lower::Lowering;
use super::names::{Names, comment};
use super::params::{Member, live};
use super::subject::Subject;
use super::syntax::Syntax;
use super::target::Language;
use super::textures::declarations;
use crate::Record;
use crate::graph::OUTPUT;
use crate::lanes::Lanes;
use crate::trace::code::{Array, Code, Function, Module, NodeId, Op, Type};
use crate::trace::record::{self, Form, keep};
use crate::trace::tracer::Tracer;

pub(super) struct Export<'a> {
    pub subject: &'a Subject<'a>,
    pub syntax: Syntax<'a>,
    pub form: Form,
    pub live: Vec<Member<'a>>,
}

/// An export's declarations, and what is known of them.
struct Printed {
    /// The structs and functions.
    parts: Vec<String>,
    arrays: Vec<Array>,
    statements: usize,
    has_loops: bool,
    has_breaks: bool,
}

impl<'a> Export<'a> {
    pub(super) fn new(subject: &'a Subject<'a>, syntax: Syntax<'a>, form: Form) -> Self {
        Self { subject, syntax, form, live: live(subject.params, syntax, form) }
    }

    /// For each param, how the code reads it, unless it is built in.
    fn readings(&self) -> Vec<Option<String>> {
        let mut all = vec![None; self.subject.params.len()];
        for Member { name, parts, first } in &self.live {
            for part in 0..parts.len() {
                all[first + part] = Some(match parts.len() {
                    1 => format!("params.{name}"),
                    count => format!("params.{name}.{}", Syntax::member(count, part)),
                });
            }
        }
        all
    }

    /// The comment that tells what the export is, and how to call it.
    pub(super) fn header(&self, record: Record) -> String {
        let name = self.syntax.prefix;
        let mut usage = format!("\n{name}(p, seed) gives the field at p = (x, y, z, t).\n");
        if self.subject.chosen.len() > 1 {
            usage += &self.legend();
        }
        if !self.live.is_empty() {
            usage += &format!(
                "{name}_with(p, seed, params) takes other params than {name}_defaults().\n"
            );
        }
        let params = self.subject.params.iter().zip(self.readings());
        for (param, _) in params.filter(|(_, reading)| reading.is_none()) {
            usage += &format!("The code is made for {} = {}.\n", param.name, param.value);
        }
        if self.subject.is_bound() {
            let seed = self.subject.seed;
            usage +=
                &format!("It holds rasters or quantiles of seed {seed}, and ignores any other.\n");
        } else if self.subject.seed != 0 {
            usage += &format!("The seed that it was exported with is {}u.\n", self.subject.seed);
        }
        if self.form != Form::Plain {
            usage += "This form keeps the CPU's bits.\n";
        }
        let title = concat!("// Made by noisefield ", env!("CARGO_PKG_VERSION"));
        let quote = match record {
            Record::None => ".\n".to_owned(),
            _ => format!(" from this recipe:\n//\n{}", comment("    ", self.subject.recipe)),
        };
        format!("{title}{quote}{}", comment("", &usage))
    }

    /// Which members of the result each chosen stage has.
    fn legend(&self) -> String {
        let Subject { outputs, chosen, stages, .. } = *self.subject;
        let channels: HashMap<_, _> =
            stages.iter().map(|stage| (&stage.name, stage.channels)).collect();
        let mut members =
            (0..outputs.len()).map(|part| format!(" .{}", Syntax::member(outputs.len(), part)));
        let line = |name| {
            let own: String = members.by_ref().take(channels[name]).collect();
            format!("The result has {name} in{own}\n")
        };
        chosen.iter().map(line).collect()
    }

    /// All but the header.
    pub(super) fn source(&self) -> String {
        let Printed { parts, arrays, .. } = self.print();
        let precision = (self.syntax.language == Language::GlslEs)
            .then(|| "precision highp float;\nprecision highp int;\n".to_owned());
        let arrays = (!arrays.is_empty())
            .then(|| arrays.iter().map(|array| self.syntax.array(array)).collect());
        Vec::from_iter(precision.into_iter().chain(arrays).chain(parts)).join("\n")
    }

    pub(super) fn hosted(&self) -> HostedShader {
        let Printed { parts, arrays, statements, has_loops, has_breaks } = self.print();
        let table = |array: &Array| {
            let (ty, value) = self.syntax.array_value(array);
            let name = self.syntax.global(&array.name);
            HostedTable { name, ty, value, size: size_of_val(&array.entries[..]) }
        };
        let (count, params) = (self.subject.outputs.len(), self.subject.params);
        let channel = |part| match count {
            1 => String::new(),
            _ => format!(".{}", Syntax::member(count, part)),
        };
        HostedShader {
            source: parts.join("\n"),
            tables: arrays.iter().map(table).collect(),
            channels: (0..count).map(channel).collect(),
            params: (0..params.len()).filter(|&index| !params[index].shapes_code).collect(),
            statements,
            has_texels: !self.subject.rasters.is_empty(),
            has_loops,
            has_breaks,
        }
    }

    fn print(&self) -> Printed {
        let (code, results, module) = record::record(self.form, false, || self.trace());
        let mut printed = self.used_by(&code, &results, &module);
        let mut lines = self.hidden_zero();
        // On NVIDIA's cards, branches beside a search have cost more time than they saved.
        let may_branch = self.form != Form::Hosted || !module.functions.iter().any(is_search);
        lines.extend(body::lines(self.syntax, &module, self.form, &code, &results, may_branch));
        printed.statements += lines.len();
        printed.parts.extend(self.entry_points(&lines));

        printed
    }

    fn trace(&self) -> Vec<NodeId> {
        let Subject { outputs, params, .. } = *self.subject;
        let mut names = Names::new(self.syntax);
        // A template's uniforms, which Godot lets no local hide.
        self.live.iter().for_each(|member| names.reserve(&self.syntax.global(&member.name)));
        let mut name = |value: NodeId, wanted: &str| {
            record::with(|r| {
                if !matches!(r.code.node(value).op, Op::Constant(_)) {
                    r.code.names.entry(value).or_insert_with(|| names.after(wanted));
                }
            });
        };
        // Hidden, so that the caller's own arithmetic is not fused into ours.
        let given = |text: String| keep(record::argument(&text, Type::Float));
        let inputs = ["x", "y", "z", "w"].map(|member| given(format!("p.{member}")));
        let params = params.iter().zip(self.readings());
        let params = params.map(|(param, reading)| {
            reading.map_or_else(|| Tracer::float(param.value as f32), given)
        });
        let params: Vec<_> = params.collect();
        let seed = match self.subject.is_bound() && self.form != Form::Hosted {
            true => Tracer::int(self.subject.seed as i32),
            false => record::argument("seed", Type::Int),
        };
        let lowering = Lowering::of(self.subject, inputs, seed, &params);

        let mut nodes = self.subject.stage_nodes.iter();
        for stage in self.subject.stages {
            for (part, &id) in nodes.by_ref().take(stage.channels).enumerate() {
                let Some(value) = lowering.get(id) else { continue };
                match stage.channels {
                    _ if stage.name == OUTPUT => {}
                    1 => name(value, &stage.name),
                    _ => name(value, &format!("{}_{}", stage.name, Syntax::member(4, part))),
                }
            }
        }
        outputs.iter().map(|&id| lowering.get(id).expect("the outputs are lowered")).collect()
    }

    /// The structs and functions that the entry point's live code needs, and its arrays.
    fn used_by(&self, code: &Code, results: &[NodeId], module: &Module) -> Printed {
        let syntax = self.syntax;
        let [mut functions, mut arrays, mut widths] = [const { BTreeSet::new() }; 3];
        let (mut needs_from_bits, mut has_loops, mut has_breaks) = (false, false, false);
        let mut pending = vec![(code, results)];
        while let Some((code, results)) = pending.pop() {
            widths.insert(results.len());
            for (node, _) in code.nodes.iter().zip(code.uses(results)).filter(|&(_, uses)| uses > 0)
            {
                match node.op {
                    Op::Call(index) if functions.insert(index) => {
                        let Function { code, results, .. } = &module.functions[index];
                        pending.push((code, results));
                    }
                    Op::Loop(_) => has_loops = true,
                    Op::Proceed(_) => has_breaks = true,
                    Op::Element(index) => _ = arrays.insert(index),
                    Op::Constant(bits) => needs_from_bits |= syntax.needs_from_bits(node.ty, bits),
                    _ => {}
                }
            }
        }
        let mut parts = declarations(&self.subject.rasters, syntax, self.form);
        let mut statements = 0;
        for &count in widths.range(5..) {
            let member = |part| (Syntax::member(count, part), Type::Float);
            let members: Vec<_> = (0..count).map(member).collect();
            parts.push(syntax.structure(&syntax.type_name(Type::Floats(count)), &members));
        }
        if needs_from_bits {
            let line = "return bitcast<f32>(bits);".into();
            let function =
                syntax.function(&syntax.global("from_bits"), &["bits: u32".into()], "f32", &[line]);
            parts.push(format!("// WGSL has no constants that are infinite or NaN.\n{function}"));
        }
        if self.form != Form::Plain {
            parts.push(self.keep_function());
        }
        for function in functions.into_iter().map(|index| &module.functions[index]) {
            let mut arguments: Vec<_> =
                function.arguments.iter().map(|(name, ty)| self.typed(name, *ty)).collect();
            arguments.extend((self.form != Form::Plain).then(|| self.typed("zero", Type::Int)));
            let lines =
                body::lines(syntax, module, self.form, &function.code, &function.results, false);
            statements += lines.len();
            let result = syntax.type_name(match function.results[..] {
                [only] => function.code.node(only).ty,
                ref several => Type::Floats(several.len()),
            });
            let name = syntax.global(&function.name);
            parts.push(syntax.function(&name, &arguments, &result, &lines));
        }
        let arrays = arrays.into_iter().map(|index| module.arrays[index].clone()).collect();
        Printed { parts, arrays, statements, has_loops, has_breaks }
    }

    fn typed(&self, name: &str, ty: Type) -> String {
        self.syntax.typed(name, &self.syntax.type_name(ty))
    }

    /// It adds, since a compiler would cancel two `^` in a row, and merge two `|`.
    fn keep_function(&self) -> String {
        let syntax = self.syntax;
        let [to_bits, from_bits] = syntax.casts();
        let line = format!("return {from_bits}({to_bits}(a) + zero);");
        let arguments = [self.typed("a", Type::Float), self.typed("zero", Type::Int)];
        let float = syntax.type_name(Type::Float);
        let function = syntax.function(&syntax.global("keep"), &arguments, &float, &[line]);
        format!(
            "// Changes nothing, but keeps the compiler from fusing or regrouping across it.\n{function}"
        )
    }

    /// The lines that make a zero which the compiler takes for a variable.
    fn hidden_zero(&self) -> Vec<String> {
        let [bits, _] = self.syntax.casts();
        match self.form {
            Form::Plain => return Vec::new(),
            Form::Hosted => return vec![format!("let zero = {}();", self.syntax.global("zero"))],
            Form::Exact => {}
        }
        let any = format!("(seed ^ {bits}(p.x) ^ {bits}(p.y) ^ {bits}(p.z) ^ {bits}(p.w)) & 255u");
        let local = |name, value| self.syntax.local("let", Type::Int, name, value);
        vec![
            "// No square leaves 5 or 6 when divided by 7, which compilers do not know.".into(),
            local("byte_of_input", &any),
            local("zero", "(byte_of_input * byte_of_input % 7u) / 5u"),
        ]
    }

    fn entry_points(&self, lines: &[String]) -> Vec<String> {
        let syntax = self.syntax;
        let result = syntax.type_name(Type::of_results(self.subject.outputs.len()));
        let arguments = [self.typed("p", Type::Floats(4)), self.typed("seed", Type::Int)];
        if self.live.is_empty() {
            return vec![syntax.function(syntax.prefix, &arguments, &result, lines)];
        }
        let [params, defaults, with] =
            ["Params", "defaults", "with"].map(|name| syntax.global(name));
        let members: Vec<_> = self.live.iter().map(|each| (each.name.clone(), each.ty())).collect();
        let constant = |number: f32| syntax.constant(Type::Float, number.to_bits()).text;
        let values: Vec<_> = self.live.iter().map(|each| each.value(syntax, constant)).collect();
        let all_arguments = [&arguments[..], &[syntax.typed("params", &params)]].concat();
        let forward = format!("return {with}(p, seed, {defaults}());");
        vec![
            syntax.structure(&params, &members),
            syntax.function(&defaults, &[], &params, &syntax.return_all(&params, true, &values)),
            syntax.function(&with, &all_arguments, &result, lines),
            syntax.function(syntax.prefix, &arguments, &result, &[forward]),
        ]
    }
}
