//! From a resolved graph to the entry point's code. Fractals stay loops, over tables of octaves.

use hashbrown::{HashMap, HashSet};

use super::kernels::{self, Period, Use};
use super::masks::{Hidden, Masks};
use super::subject::{Stored, Subject};
use super::textures;
use crate::graph::{FIRST_SLOPE, Graph, Id, Op, SourceNode, Visit};
use crate::interval::Interval;
use crate::lanes::{Int, Lanes};
use crate::noise::{Noise, Order, Partial};
use crate::primitive::Binary;
use crate::trace::code::{NodeId, Op as CodeOp, Operator, Origin, Type};
use crate::trace::record::{self, Form, hint, keep};
use crate::trace::tracer::Tracer;

/// A loop's variable, its first value and its next one.
type Row = [Id; 3];

/// Fractals that run as one loop.
struct Shared {
    level: u8,
    count: u8,
    folds: Vec<Id>,
    rows: Vec<Row>,
}

pub(super) struct Lowering<'a> {
    graph: &'a Graph,
    rasters: &'a [Stored],
    inputs: [NodeId; 4],
    seed: NodeId,
    params: &'a [NodeId],
    /// Each node's value, in the loops that are open.
    values: HashMap<Id, NodeId>,
    /// The round and the count of the open loop of each level.
    loops: [(NodeId, usize); u32::BITS as usize],
    /// For each node, the longest chain of fractals that ends in it.
    chains: HashMap<Id, u32>,
    /// The noises, with their operands, of which some node wants a slope along an axis.
    with_gradient: HashSet<(Noise, &'a [Id])>,
    /// What the tables that move a source's coordinates hold: in the plural, and in the singular.
    tables: HashMap<Id, [&'static str; 2]>,
    masks: Masks,
    /// Whether an input or a param is past the limits in which the masks are proved to hide.
    is_unproved: NodeId,
}

impl<'a> Lowering<'a> {
    /// Records all that leads to the outputs.
    pub(super) fn of(
        subject: &'a Subject<'a>,
        inputs: [NodeId; 4],
        seed: NodeId,
        params: &'a [NodeId],
    ) -> Self {
        let graph = subject.graph;
        let mut nodes = graph.reachable(subject.outputs, |_, node| match node.op {
            Op::Table { .. } | Op::State { .. } | Op::Raster(_) => Visit::Skip,
            _ => Visit::All,
        });
        let (mut chains, mut with_gradient) = (HashMap::new(), HashSet::new());
        for &id in &nodes {
            let (op, operands) = (graph.node(id).op, graph.operands(id));
            let longest = operands.iter().filter_map(|operand| chains.get(operand)).max();
            chains.insert(id, longest.unwrap_or(&0) + u32::from(matches!(op, Op::Fold { .. })));
            if let Op::Source(source) = op
                && matches!(source.partial, Partial::First(by) if by < source.dimensions)
            {
                with_gradient.insert((source.noise, operands));
            }
        }
        let (values, loops) = (HashMap::new(), [(0, 0); _]);
        let masks = Masks::new(subject, &nodes, record::form() != Form::Plain);
        let is_unproved = is_past(&masks, inputs, params);
        let mut lowering = Self {
            graph,
            rasters: &subject.rasters,
            inputs,
            seed,
            params,
            values,
            loops,
            chains,
            with_gradient,
            tables: table_names(graph, &nodes),
            masks,
            is_unproved,
        };
        nodes.retain(|&id| graph.node(id).levels == 0);
        lowering.run(nodes);
        lowering
    }

    /// The value of a node outside all loops, if the outputs use it.
    pub(super) fn get(&self, id: Id) -> Option<NodeId> {
        self.values.get(&id).copied()
    }

    /// Recurses, through `fractals`, once for each level of loop.
    fn run(&mut self, mut nodes: Vec<Id>) {
        // Fractals with equal chains need nothing of each other, so they may share a loop.
        let rank = |id: &Id| (self.chains[id], !matches!(self.graph.node(*id).op, Op::Fold { .. }));
        nodes.sort_by_key(rank);
        let batches: Vec<_> = nodes.chunk_by(|a, b| rank(a) == rank(b)).collect();
        for batch in batches {
            if matches!(self.graph.node(batch[0]).op, Op::Fold { .. }) {
                self.share(batch).iter().for_each(|shared| self.fractals(shared));
                continue;
            }
            for &id in batch {
                let value = self.node(id);
                self.values.insert(id, value);
            }
        }
    }

    fn node(&self, id: Id) -> NodeId {
        match (self.graph.node(id).op, self.graph.operands(id)) {
            (Op::Constant(bits), _) => Tracer::float(f64::from_bits(bits) as f32),
            (Op::Param(index), _) => self.params[index as usize],
            (Op::Input(input), _) => self.inputs[usize::from(input)],
            (Op::Unary(op), &[a]) => kernels::unary(op, self.value(a)),
            (Op::Binary(op), &[a, b]) => {
                let mut values = [self.value(a), self.value(b)];
                if let Some(hidden) = self.masks.products.get(&id) {
                    values[hidden.side] = self.unless_hidden(values[hidden.side], hidden);
                }
                kernels::binary(op, values[0], values[1])
            }
            (Op::Select, &[condition, yes, no]) => {
                Tracer::select(holds(self.value(condition)), self.value(yes), self.value(no))
            }
            (Op::Read(read), &[u, v, raster]) => {
                let number = self.graph.rasters[&raster].number;
                textures::read(self.rasters, number, read, [self.value(u), self.value(v)])
            }
            (op, _) => match self.graph.call(id) {
                Some(call) => self.source(id, &call),
                None => unreachable!("{op:?} is left in a resolved graph"),
            },
        }
    }

    fn unless_hidden(&self, factor: NodeId, hidden: &Hidden) -> NodeId {
        let conditions = hidden.tests.iter().map(|test| {
            let [a, b] = test.operands.map(|operand| self.value(operand));
            let truth = match test.comparison {
                Binary::Less => Tracer::less(a, b),
                Binary::LessEqual => Tracer::less_equal(a, b),
                _ => Tracer::equal(a, b),
            };
            Tracer::or(self.is_unproved, if test.outcome { Tracer::not(truth) } else { truth })
        });
        let is_needed = conditions.reduce(Tracer::and).expect("a mask has a test");
        Tracer::select(is_needed, factor, Tracer::float(hidden.zero))
    }

    fn value(&self, id: Id) -> NodeId {
        let float = |number| (number as f32).to_bits();
        match self.graph.node(id).op {
            // Hidden, or a compiler that unrolls the loop would find the zeros.
            Op::Table { .. } if !self.is_doubling(id) => {
                let [all, one] = *self.tables.get(&id).unwrap_or(&["factors", "factor"]);
                hint(keep(self.tabulated(id, all, Type::Float, &float)), one)
            }
            _ => self.values[&id],
        }
    }

    /// Whether `id` is the frequencies 1, 2, 4…, which a plain export keeps in a variable.
    fn is_doubling(&self, id: Id) -> bool {
        let is_power =
            |(&entry, power): (&Id, u64)| self.graph.literal(entry) == Some((1u64 << power) as f64);
        record::form() == Form::Plain
            && self.tables.get(&id).is_some_and(|[_, one]| *one == "frequency")
            && matches!(self.graph.node(id).op, Op::Table { .. })
            && self.graph.operands(id).iter().zip(0..).all(is_power)
    }

    /// Takes each number from the same run of the kernel as the CPU does, so that the bits match.
    fn source(&self, id: Id, call: &SourceNode) -> NodeId {
        let (noise, dimensions) = (call.source.noise, call.dimensions());
        let wants_gradient = self.with_gradient.contains(&(noise, self.graph.operands(id)));
        let (order, part) = match call.source.partial {
            Partial::Value => (if wants_gradient { Order::Gradient } else { Order::Value }, 0),
            Partial::First(by) if by < call.source.dimensions => (Order::Gradient, 1 + by),
            Partial::First(control) => (Order::Second(control, control), 0),
            Partial::Second(first, second) => (Order::Second(first, second), 1),
        };
        let operands: Vec<_> = call.arguments().map(|operand| self.value(operand)).collect();
        let (coordinates, controls) = operands.split_at(dimensions);
        let salt = self.tabulated(call.salt, "salts", Type::Int, &|salt| salt as u32);
        let seed = Tracer::int_add(self.seed, salt);
        let periods: Vec<_> = (0..dimensions).map(|axis| self.period(call, axis)).collect();
        Use { noise, order, coordinates, controls, seed, periods: &periods }.call()
            [usize::from(part)]
    }

    fn period(&self, call: &SourceNode, axis: usize) -> Option<Period> {
        let id = call.periods[axis];
        let fit = |period: f64| call.source.noise.fit(call.dimensions(), axis, period as u32);
        (self.graph.literal(id) != Some(0.0)).then(|| Period {
            units: self.tabulated(id, "periods", Type::Int, &|period| fit(period).units),
            scaled: (fit(0.0).scale != 1.0).then(|| {
                let scale = |period| (fit(period).scale as f32).to_bits();
                [
                    self.tabulated(id, "cells", Type::Int, &|period| fit(period).cells),
                    self.tabulated(id, "scales", Type::Float, &scale),
                ]
            }),
        })
    }

    /// The `bits` of a constant, or of a table's entry for the present octaves.
    fn tabulated(&self, id: Id, name: &'static str, ty: Type, bits: &dyn Fn(f64) -> u32) -> NodeId {
        let (mut entries, mut index) = (vec![id], Int::<Tracer>::splat(0));
        for level in (0..u32::BITS as u8).rev().filter(|&at| self.graph.node(id).varies_with(at)) {
            let (round, count) = self.loops[usize::from(level)];
            index = index * count as i32 + Int(round);
            let broadcast = |entry: Id| match self.graph.node(entry).op {
                Op::Table { level: own } if own == level => self.graph.operands(entry).to_vec(),
                _ => vec![entry; count],
            };
            entries = entries.into_iter().flat_map(broadcast).collect();
        }
        let number = |entry| self.graph.literal(entry).expect("a table holds constants");
        let entries = entries.into_iter().map(number).map(bits).collect();
        record::element(name, Origin::Recipe, ty, entries, index.0)
    }

    /// Groups the fractals that come from one place in the recipe, such as a value and its slopes.
    fn share(&self, folds: &[Id]) -> Vec<Shared> {
        /// Keeps the search linear, and a loop's variables few enough for registers.
        const MOST_ROWS: usize = 48;
        let (mut groups, mut latest) = (Vec::<Shared>::new(), HashMap::new());
        for &fold in folds {
            let node = self.graph.node(fold);
            let Op::Fold { level, count } = node.op else { continue };
            let rows: &[Row] = self.graph.operands(fold).as_chunks().0;
            let agrees = |known: &[Row]| {
                known.len() < MOST_ROWS
                    && rows
                        .iter()
                        .all(|row| known.iter().all(|other| other[0] != row[0] || other == row))
            };
            let place = latest.entry((node.op, node.span)).or_insert(groups.len());
            if !groups.get(*place).is_some_and(|group| agrees(&group.rows)) {
                *place = groups.len();
                groups.push(Shared { level, count, folds: Vec::new(), rows: Vec::new() });
            }
            let group = &mut groups[*place];
            group.folds.push(fold);
            for row in rows {
                if !group.rows.contains(row) {
                    group.rows.push(*row);
                }
            }
        }
        groups
    }

    fn fractals(&mut self, &Shared { level, count, ref folds, ref rows }: &Shared) {
        let graph = self.graph;
        let mut body =
            graph.reachable(rows.as_flattened(), |_, node| Visit::loop_body(node, level));
        // The rest belongs to the loops inside this one.
        body.retain(|&id| graph.node(id).levels.trailing_zeros() == u32::from(level));

        let is_own = |&id: &Id| graph.node(id).op == Op::Table { level } && self.is_doubling(id);
        let mut doubling: Vec<_> = self.tables.keys().copied().filter(is_own).collect();
        doubling.retain(|&id| graph.operands(id).len() == usize::from(count));
        let mut firsts: Vec<_> = rows.iter().map(|&[_, first, _]| self.value(first)).collect();
        firsts.extend(doubling.first().map(|_| Tracer::float(1.0)));
        let (round, variables) = record::open_loop(count.into(), &firsts);
        self.loops[usize::from(level)] = (hint(round, "octave"), count.into());
        for (&[state, _, next], &variable) in rows.iter().zip(&variables) {
            let name = match (graph.node(state).op, graph.node(next).op) {
                (Op::State { slot: FIRST_SLOPE.., .. }, _) => "slope",
                (Op::State { slot: 0, .. }, _) => "sum",
                (Op::State { slot: 1, .. }, _) => "amplitude",
                (_, Op::Binary(Binary::Add)) => "slope",
                _ => "weight",
            };
            hint(variable, name);
        }
        let frequency = variables.get(rows.len()).map(|&variable| hint(variable, "frequency"));
        self.values.extend(rows.iter().map(|row| row[0]).zip(variables));
        self.values.extend(doubling.into_iter().zip(frequency.into_iter().cycle()));
        self.run(body);
        let mut nexts: Vec<_> = rows.iter().map(|&[.., next]| self.value(next)).collect();
        nexts.extend(frequency.map(|frequency| Tracer::mul(frequency, Tracer::float(2.0))));
        let after: HashMap<_, _> =
            rows.iter().map(|row| row[0]).zip(record::close_loop(&nexts)).collect();
        self.values.extend(folds.iter().map(|&fold| (fold, after[&graph.operands(fold)[0]])));
    }
}

/// Names the tables in each coordinate of the form `x * frequency + shift`.
fn table_names(graph: &Graph, nodes: &[Id]) -> HashMap<Id, [&'static str; 2]> {
    const SHIFTS: [[&str; 2]; 4] = [
        ["shifts_x", "shift_x"],
        ["shifts_y", "shift_y"],
        ["shifts_z", "shift_z"],
        ["shifts_w", "shift_w"],
    ];
    let mut names = HashMap::new();
    for source in nodes.iter().filter_map(|&id| graph.call(id)) {
        for (mut id, shifts) in source.arguments().take(source.dimensions()).zip(SHIFTS) {
            for (op, name) in [(Binary::Add, shifts), (Binary::Mul, ["frequencies", "frequency"])] {
                if let (true, &[inner, table]) =
                    (graph.node(id).op == Op::Binary(op), graph.operands(id))
                {
                    names.insert(table, name);
                    id = inner;
                }
            }
        }
    }
    names
}

/// Whether any input or param is NaN, or outside its limits.
fn is_past(masks: &Masks, inputs: [NodeId; 4], params: &[NodeId]) -> NodeId {
    let is_within = |&(op, Interval { low, high, .. }): &(Op, Interval)| {
        let value = match op {
            Op::Input(input) => inputs[usize::from(input)],
            Op::Param(index) => params[index as usize],
            _ => unreachable!("only inputs and params have limits"),
        };
        let [from, to] = [low, high].map(|end| Tracer::float(end as f32));
        if low == -high {
            return Tracer::less_equal(Tracer::abs(value), to);
        }
        Tracer::and(Tracer::less_equal(from, value), Tracer::less_equal(value, to))
    };
    let limits = masks.limits.iter().filter(|_| !masks.products.is_empty());
    Tracer::not(limits.map(is_within).fold(record::constant(Type::Bool, 1), Tracer::and))
}

/// Whether `number` is not zero. If it is the 1 or 0 of a comparison, that is the comparison.
fn holds(number: NodeId) -> NodeId {
    let (zero, one) = (Tracer::float(0.0), Tracer::float(1.0));
    let as_written = [one, keep(zero)];
    let comparison = record::with(|r| {
        let node = r.code.node(number);
        (node.op == CodeOp::Apply(Operator::Select) && node.operands[1..] == as_written)
            .then(|| node.operands[0])
    });
    comparison.unwrap_or_else(|| Tracer::not(Tracer::equal(number, zero)))
}
