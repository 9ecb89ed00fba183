//! What a kernel or a shader computes, in no particular language.
//!
//! A function is a list of nodes, operands first, with equal ones shared. A node belongs to the
//! innermost loop whose round it depends on, so what a loop does not change is computed before it.

use hashbrown::HashMap;

use crate::lanes::{List, Table, VectorTable};

/// A node's place in its function.
pub(crate) type NodeId = u32;

/// A loop's number in its function.
pub(crate) type LoopId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Float,
    /// Unsigned, since only that wraps in every language.
    Int,
    Bool,
    /// What a function returns if that is several floats.
    Floats(usize),
}

/// An operation of [`Lanes`](crate::lanes::Lanes), or from [`Self::Builtin`] on, of shaders alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Neg,
    Abs,
    Floor,
    Round,
    Sqrt,
    Min,
    Max,
    Less,
    LessEqual,
    Equal,
    /// The condition, then yes, then no.
    Select,
    /// To a signed whole number, which must fit.
    Truncate,
    /// From a signed whole number.
    ToFloat,
    ToBits,
    FromBits,
    IntAdd,
    IntSub,
    IntMul,
    /// Signed.
    IntLess,
    IntEqual,
    /// This and the next two serve whole numbers and truths.
    And,
    Or,
    Xor,
    Not,
    ShiftLeft(u32),
    ShiftRight(u32),
    ShiftRightSigned(u32),
    /// The driver's own function of one float, which has this name in every language.
    Builtin(&'static str),
    /// Its operand, which the driver's compiler cannot see through.
    Keep,
    /// A function of two floats that the host defines.
    Hosted(&'static str),
    /// The float at a column and a row of the texture of this number.
    Texel(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Constant(u32),
    /// An argument, or a part of one, as it is written.
    Argument(String),
    Apply(Operator),
    /// An entry of one of the module's arrays.
    Element(usize),
    /// One of the module's functions.
    Call(usize),
    /// One of a call's results.
    Pick(usize),
    Round(LoopId),
    /// What a loop carries, with a number of its own. The operands are its first and next values.
    Variable(usize),
    /// Leaves the loop unless its operand holds.
    Proceed(LoopId),
    /// The operands are the loop's [`Op::Proceed`]s.
    Loop(LoopId),
    /// The operands are a loop and one of its variables.
    After,
}

pub(crate) struct Node {
    pub op: Op,
    pub ty: Type,
    pub operands: Vec<NodeId>,
    pub owner: Option<LoopId>,
    /// A bit for each depth of loop whose round it depends on.
    depths: u64,
}

pub(crate) struct Loop {
    pub rounds: u32,
    pub round: NodeId,
    pub variables: Vec<NodeId>,
    conditions: Vec<NodeId>,
}

/// The body of one function.
#[derive(Default)]
pub(crate) struct Code {
    pub nodes: Vec<Node>,
    pub loops: Vec<Loop>,
    /// What the recipe calls some of the nodes.
    pub names: HashMap<NodeId, String>,
    /// What the others hold, for those that a shader gives a local.
    pub hints: HashMap<NodeId, String>,
    shared: HashMap<(Op, Type, Vec<NodeId>), NodeId>,
    /// The loops that are being recorded, outermost first.
    open: Vec<LoopId>,
}

pub(crate) struct Function {
    pub name: String,
    pub arguments: Vec<(String, Type)>,
    pub code: Code,
    pub results: Vec<NodeId>,
}

/// Constants that are read by index.
#[derive(Clone)]
pub(crate) struct Array {
    pub name: String,
    pub ty: Type,
    pub entries: Vec<u32>,
    pub origin: Origin,
}

/// Where an array's entries come from.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Table(&'static Table),
    List(&'static List),
    /// One component of the vectors.
    Vectors(&'static VectorTable, u8),
    Recipe,
}

/// What the entry point uses. A function comes after those that it calls.
#[derive(Default)]
pub(crate) struct Module {
    pub functions: Vec<Function>,
    pub arrays: Vec<Array>,
}

impl Type {
    /// What a function with `count` results returns.
    pub(crate) fn of_results(count: usize) -> Self {
        if count == 1 { Self::Float } else { Self::Floats(count) }
    }
}

impl Code {
    pub(crate) fn node(&self, value: NodeId) -> &Node {
        &self.nodes[value as usize]
    }

    /// The bits of `value`, if it is a constant.
    pub(crate) fn bits(&self, value: NodeId) -> Option<u32> {
        match self.node(value).op {
            Op::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    /// The node for `op` of `operands`, which is new only if there is no equal one.
    pub(crate) fn insert(&mut self, op: Op, ty: Type, operands: &[NodeId]) -> NodeId {
        let key = (op, ty, operands.to_vec());
        if let Some(&value) = self.shared.get(&key) {
            return value;
        }
        let value = self.push(key.0.clone(), ty, operands, self.depths(operands));
        self.shared.insert(key, value);
        value
    }

    fn depths(&self, values: &[NodeId]) -> u64 {
        values.iter().fold(0, |all, &value| all | self.node(value).depths)
    }

    fn push(&mut self, op: Op, ty: Type, operands: &[NodeId], depths: u64) -> NodeId {
        let owner = depths.checked_ilog2().map(|depth| self.open[depth as usize]);
        self.nodes.push(Node { op, ty, operands: operands.to_vec(), owner, depths });
        self.nodes.len() as NodeId - 1
    }

    /// The innermost open loop, and its bit.
    fn innermost(&self) -> (LoopId, u64) {
        let depth = self.open.len() - 1;
        (self.open[depth], 1 << depth)
    }

    /// Starts a loop whose variables begin as `firsts`. Gives its round and those variables.
    pub(crate) fn open_loop(&mut self, rounds: u32, firsts: &[NodeId]) -> (NodeId, Vec<NodeId>) {
        self.open.push(self.loops.len() as LoopId);
        let (id, bit) = self.innermost();
        let round = self.push(Op::Round(id), Type::Int, &[], bit);
        let mut variables = Vec::new();
        for (slot, &first) in firsts.iter().enumerate() {
            variables.push(self.push(Op::Variable(slot), self.node(first).ty, &[first], bit));
        }
        let conditions = Vec::new();
        self.loops.push(Loop { rounds, round, variables: variables.clone(), conditions });
        (round, variables)
    }

    /// Ends the innermost loop, with its variables as the round found them, unless `condition` holds.
    pub(crate) fn proceed(&mut self, condition: NodeId) {
        let (id, bit) = self.innermost();
        let depths = self.node(condition).depths | bit;
        let proceed = self.push(Op::Proceed(id), Type::Bool, &[condition], depths);
        self.loops[id as usize].conditions.push(proceed);
    }

    /// Gives the innermost loop's variables their next values, and then those after the loop.
    pub(crate) fn close_loop(&mut self, nexts: &[NodeId]) -> Vec<NodeId> {
        let (id, bit) = self.innermost();
        let Loop { variables, conditions, .. } = &self.loops[id as usize];
        let (variables, conditions) = (variables.clone(), conditions.clone());
        let mut depths = self.depths(&conditions);
        for (&variable, &next) in variables.iter().zip(nexts) {
            self.nodes[variable as usize].operands.push(next);
            depths |= self.depths(&self.node(variable).operands);
        }
        self.open.pop();
        depths &= !bit;
        let whole = self.push(Op::Loop(id), Type::Bool, &conditions, depths);
        let after =
            |variable| self.push(Op::After, self.node(variable).ty, &[whole, variable], depths);
        variables.into_iter().map(after).collect()
    }

    /// How often each node is used on the way to `results`. Dead ones, loop variables too, have 0.
    pub(crate) fn uses(&self, results: &[NodeId]) -> Vec<u32> {
        let mut uses = vec![0; self.nodes.len()];
        let mut pending = results.to_vec();
        while let Some(value) = pending.pop() {
            uses[value as usize] += 1;
            if uses[value as usize] == 1 {
                pending.extend(&self.node(value).operands);
            }
        }
        uses
    }
}
