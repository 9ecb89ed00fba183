//! Steps that work on each sample alone.

use crate::cpu::buffer::{Slots, Stream};
use crate::cpu::plan::Arithmetic;
use crate::lanes::{Float, Job, Scalar, Strided, Vector, each, inlined, math};
use crate::primitive::{Binary, Unary};

/// One operation over `count` samples.
pub(super) struct Pass<'a, T> {
    pub operation: Arithmetic,
    pub operands: [Stream<'a, T>; 3],
    pub to: Slots<'a, T>,
    pub count: usize,
}

/// Gives each listed operation a loop of its own, in which it is a constant.
macro_rules! each_loop {
    ($op:ident as $constant:ident in $kind:ident [$($name:ident)*] => $body:expr $(, else $rest:expr)?) => {
        match $op {
            $($kind::$name => {
                const $constant: $kind = $kind::$name;
                $body
            })*
            $(_ => $rest,)?
        }
    };
}

impl Pass<'_, f32> {
    #[inline(always)]
    fn map<V: Vector, const N: usize>(&self, rule: impl Fn([Float<V>; N]) -> Float<V>) {
        // A function for each loop, or an unoptimised build would need a huge stack frame.
        V::enter(inlined!(|| {
            let vectors = self.count.div_ceil(V::WIDTH);
            let operands: [Strided<V>; N] =
                each!(|i| self.operands[i].view([0, V::WIDTH, vectors]));
            let to = Strided::new(self.to, 0, V::WIDTH, vectors);
            for index in 0..vectors {
                to.set(index, rule(each!(|i| operands[i].get(index))));
            }
        }));
    }
}

impl Job for Pass<'_, f32> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.operation {
            Arithmetic::Unary(op) => {
                each_loop!(op as OP in Unary [Neg Abs Floor Round Sqrt Exp Log Sin Cos Tanh] => {
                    self.map::<V, 1>(inlined!(|[a]| OP.on(a)))
                })
            }
            Arithmetic::Binary(op) => {
                let exponent = Some(self.operands[1])
                    .filter(|exponent| op == Binary::Pow && !exponent.varies());
                match exponent.and_then(|exponent| math::whole_exponent(exponent.get(0))) {
                    Some(2) => self.map::<V, 1>(inlined!(|[a]| math::whole_power(a, 2))),
                    Some(whole) => self.map::<V, 1>(inlined!(|[a]| math::whole_power(a, whole))),
                    None => {
                        each_loop!(op as OP in Binary [Add Sub Mul MulOrZero Div Mod Min Max AtLeast AtMost Pow Atan2 Less LessEqual Equal] => {
                            self.map::<V, 2>(inlined!(|[a, b]| OP.on(a, b)))
                        })
                    }
                }
            }
            op => {
                each_loop!(op as OP in Arithmetic [MulAdd Select Clamp Between Share Hermite] => {
                self.map::<V, 3>(inlined!(|operands| OP.on(operands)))
            }, else unreachable!())
            }
        }
    }
}

impl Pass<'_, f64> {
    /// Plain loops over a vector's worth of samples, which the compiler vectorises if `operation`
    /// is a constant.
    #[inline(always)]
    fn map<V: Vector>(&self, operation: Arithmetic) {
        for (vector, to) in
            self.to[..self.count.next_multiple_of(V::WIDTH)].chunks_exact(V::WIDTH).enumerate()
        {
            let [a, b, c] = each!(|i| self.operands[i].chunk(vector * V::WIDTH, V::WIDTH));
            for lane in 0..V::WIDTH {
                to[lane].set(operation.apply_f64([a[lane], b[lane], c[lane]]));
            }
        }
    }
}

impl Job for Pass<'_, f64> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        match self.operation {
            Arithmetic::Unary(op) => {
                each_loop!(op as OP in Unary [Neg Abs Floor Sqrt] => self.map::<V>(Arithmetic::Unary(OP)),
                else self.map::<Scalar>(self.operation))
            }
            Arithmetic::Binary(op) => {
                each_loop!(op as OP in Binary [Add Sub Mul Div Min Max Less LessEqual] => self.map::<V>(Arithmetic::Binary(OP)),
                else self.map::<Scalar>(self.operation))
            }
            op => {
                each_loop!(op as OP in Arithmetic [MulAdd Select Clamp Between Share Hermite] => self.map::<V>(OP),
            else unreachable!())
            }
        }
    }
}
