//! The nodes of one recipe, each stored once.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::id_map::IdMap;
use super::sharing::{MULTIPLIER, Sharing};
use super::{Area, Id, Node, Op, Param, Raster, SourceNode};
use crate::error::{Error, Result, Span, Warning};
use crate::raster::Image;

/// The most operations in a finished program.
pub(super) const MAX_OPERATIONS: usize = 100_000;

/// The steps that all passes together may take. A recipe within [`MAX_OPERATIONS`] takes about ten
/// for each operation and pass; one that explodes is stopped here, long before it is whole.
const FUEL: usize = 40 * MAX_OPERATIONS;

/// How many numbers are remembered, as a power of two.
const RECENT_BITS: u32 = 7;

/// A growing set of nodes.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    operands: Vec<Id>,
    sharing: Sharing,
    /// Defaults and tables by octave ask for the same few numbers again and again.
    recent_numbers: [Id; 1 << RECENT_BITS],
    spent: usize,
    /// What each node that has been resolved became, but for its `at`s.
    pub(super) resolved: IdMap,
    /// What each node became under the inputs that an `at` gave it.
    pub(super) copies: HashMap<(Id, u128), Id>,
    /// What each node that has been evaluated came to, in 32 bits and in 64.
    pub(super) evaluated: [IdMap; 2],
    /// Maps for walks to borrow, so that a walk takes time by its own size and not the graph's.
    pub(super) spare_maps: Vec<IdMap>,
    /// The span that new nodes get.
    pub span: Span,
    /// Whether the recipe says `precision double`.
    pub double: bool,
    /// Whether new arithmetic on constants makes an [`Op::Coefficient`] of them.
    pub(super) makes_coefficients: bool,
    pub params: Vec<Param>,
    /// An input has one node but many places: the operation around each, the input, and its place.
    pub mentions: Vec<(Span, u8, Span)>,
    /// Whole numbers with more digits than their nodes hold, by where their text ends.
    pub long_numbers: HashMap<u32, u64>,
    pub warnings: Vec<Warning>,
    pub area: Option<Area>,
    pub images: Vec<Image>,
    /// How many different rasters the recipe's calls have made.
    pub written_rasters: usize,
    /// The results of the calls of `normal`.
    pub normals: HashSet<Vec<Id>>,
    /// What each raster became under a tile along some axes.
    pub(super) wrapped: HashMap<(Id, [bool; 2]), Id>,
    /// Those that a finished program reads.
    pub rasters: HashMap<Id, Arc<Raster>>,
}

impl Graph {
    /// With room for `expected` nodes.
    pub(crate) fn new(double: bool, expected: usize) -> Self {
        Self {
            nodes: Vec::with_capacity(expected),
            operands: Vec::with_capacity(2 * expected),
            sharing: Sharing::with_capacity(expected),
            recent_numbers: [Id::default(); _],
            spent: 0,
            resolved: IdMap::default(),
            copies: HashMap::new(),
            evaluated: Default::default(),
            spare_maps: Vec::new(),
            span: Span::default(),
            double,
            makes_coefficients: false,
            params: Vec::new(),
            mentions: Vec::new(),
            long_numbers: HashMap::new(),
            warnings: Vec::new(),
            area: None,
            images: Vec::new(),
            written_rasters: 0,
            normals: HashSet::new(),
            wrapped: HashMap::new(),
            rasters: HashMap::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn node(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }

    pub(crate) fn operands(&self, id: Id) -> &[Id] {
        &self.operands[self.node(id).operand_places()]
    }

    /// The node's operands by name, if it is a source.
    pub(crate) fn call(&self, id: Id) -> Option<SourceNode> {
        SourceNode::new(self.node(id).op, self.operands(id))
    }

    /// The node for `op` of `operands`, which is new only if there is no equal one.
    pub(crate) fn insert(&mut self, op: Op, operands: &[Id]) -> Id {
        // Only a loop that many derivatives have passed through has enough operands to matter.
        self.charge(1 + operands.len() / 16);
        if let (Op::Binary(binary), &[a, b]) = (op, operands)
            && let Some(index) = binary.unchanged_operand(self.literal(a), self.literal(b))
        {
            return operands[index];
        }
        let next = self.nodes.len() as u32;
        let is_equal = |place: usize| {
            let node = &self.nodes[place];
            node.op == op && self.operands[node.operand_places()].iter().eq(operands)
        };
        let place = self.sharing.place(op.digest(), operands.iter().map(|id| id.0), next, is_equal);
        if place == next {
            self.nodes.push(self.summarize(op, operands));
            self.operands.extend(operands.iter().copied());
        }
        Id(place)
    }

    pub(crate) fn number(&mut self, value: f64) -> Id {
        let bits = value.to_bits();
        let slot = (bits.wrapping_mul(MULTIPLIER) >> (u64::BITS - RECENT_BITS)) as usize;
        let recent = self.nodes.get(self.recent_numbers[slot].index());
        if recent.is_some_and(|node| matches!(node.op, Op::Constant(other) if other == bits)) {
            self.charge(1);
        } else {
            self.recent_numbers[slot] = self.insert(Op::Constant(bits), &[]);
        }
        self.recent_numbers[slot]
    }

    fn summarize(&self, op: Op, operands: &[Id]) -> Node {
        let mut node = Node {
            op,
            span: self.span,
            inputs: 0,
            levels: 0,
            has_param: matches!(op, Op::Param(_)),
            has_source: false,
            has_quantile: false,
            has_at: op == Op::At,
            has_coefficient: op == Op::Coefficient,
            unresolved: false,
            fractal_level: None,
            first_operand: self.operands.len() as u32,
            operand_count: operands.len() as u32,
        };
        for operand in operands.iter().map(|&id| self.node(id)) {
            node.inputs |= operand.inputs;
            node.levels |= operand.levels;
            node.has_param |= operand.has_param;
            node.has_source |= operand.has_source;
            node.has_quantile |= operand.has_quantile;
            node.has_at |= operand.has_at;
            node.has_coefficient |= operand.has_coefficient;
            node.unresolved |= operand.unresolved;
            node.fractal_level = node.fractal_level.max(operand.fractal_level);
        }
        match op {
            Op::Input(input) => node.inputs = 1 << input,
            Op::Source(_) | Op::Center(_) => {
                (node.has_source, node.fractal_level) = (true, Some(0))
            }
            Op::Table { level } | Op::State { level, .. } | Op::Mark { level, .. } => {
                node.levels |= 1 << level;
            }
            Op::Fold { level, .. } => {
                node.levels &= !(1 << level);
                node.fractal_level = node.fractal_level.map(|inner| inner.max(level + 1));
            }
            Op::Raster(raster) => {
                (node.inputs, node.has_source, node.has_quantile) = (0, true, raster.is_table())
            }
            Op::Hold | Op::Read(_) => node.fractal_level = None,
            Op::At => {
                let inner = self.node(operands[0]);
                let used = (0..4).filter(|input| inner.inputs >> input & 1 == 1);
                node.inputs =
                    used.fold(0, |all, input| all | self.node(operands[1 + input]).inputs);
                node.fractal_level = inner.fractal_level;
            }
            _ => {}
        }
        node.unresolved |= matches!(op, Op::Center(_) | Op::Mark { .. } | Op::Hold | Op::At)
            || matches!(op, Op::Reseed(_) | Op::Diff(_) | Op::Tile | Op::Surrogate | Op::Cells);
        node
    }

    pub(crate) fn source(&mut self, call: &SourceNode) -> Id {
        let (mut operands, mut count) = ([Id::default(); 12], 0);
        let periods = call.periods.into_iter().take(call.dimensions());
        for operand in call.arguments().chain([call.salt]).chain(periods) {
            operands[count] = operand;
            count += 1;
        }
        let op = if call.is_center { Op::Center(call.source) } else { Op::Source(call.source) };
        self.insert(op, &operands[..count])
    }

    pub(crate) fn param(&mut self, param: Param) -> Id {
        self.params.push(param);
        self.insert(Op::Param(self.params.len() as u32 - 1), &[])
    }

    /// Counts `steps` of work, which the next [`Self::check_fuel`] answers for.
    pub(super) fn charge(&mut self, steps: usize) {
        self.spent += steps;
    }

    /// Pays for `steps` of work, and refuses once the fuel is gone.
    pub(crate) fn spend(&mut self, steps: usize) -> Result<()> {
        self.charge(steps);
        self.check_fuel()
    }

    pub(super) fn check_fuel(&self) -> Result<()> {
        if self.spent > FUEL { Err(too_much_work(self.span)) } else { Ok(()) }
    }
}

const COPIES: &str = "each call of a `def`, each octave and each `at`, `diff` or `tile` is a copy; nested ones multiply";

pub(super) fn too_many_operations(span: Span) -> Error {
    Error::limit(span, "the recipe passes the limit of 100,000 operations once it is expanded")
        .with_help(COPIES)
}

fn too_much_work(span: Span) -> Error {
    let message = "expanding the recipe passes the limit of 100,000 operations, at 40 steps each";
    Error::limit(span, message).with_help(COPIES)
}
