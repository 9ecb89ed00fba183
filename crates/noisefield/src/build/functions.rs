//! The recipe language's functions, under their own names.

use super::{Expr, call};
use crate::graph::INPUTS;

macro_rules! inputs {
    ($($name:ident)*) => {$(
        #[doc = concat!("The input `", stringify!($name), "`.")]
        pub fn $name() -> Expr {
            Expr::atom(stringify!($name))
        }
    )*};
}

macro_rules! of_components {
    ($($name:ident)*) => {$(
        #[doc = concat!("The recipe function `", stringify!($name), "`. A vector counts as its components.")]
        pub fn $name(components: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
            call(stringify!($name), components)
        }
    )*};
}

macro_rules! functions {
    ($($name:ident($($argument:ident),*))*) => {$(
        #[doc = concat!("The recipe function `", stringify!($name), "`.")]
        pub fn $name($($argument: impl Into<Expr>),*) -> Expr {
            call(stringify!($name), [$($argument.into()),*])
        }
    )*};
}

inputs! { x y z t }

macro_rules! noises {
    ($($name:ident::$_first:ident $(, $_other:path)*;)*) => {
        of_components! { $($name)* }
    };
}

crate::noise::registry!(noises);
of_components! { vec rgb hsv oklch }

functions! {
    fbm(e) ridged(e) billow(e) pingpong(e) multifractal(e) eroded(e) hold(e) warp(e) reseed(e, n)
    normal(e) curl(e) normalize(v) mix(a, b, share) step(edge, a) smoothstep(from, to, a)
    select(condition, yes, no) remap(a, from_low, from_high, to_low, to_high) smin(a, b, k)
    smax(a, b, k) terrace(a, steps) gullies(h) saturate(a) radians(a) degrees(a) distance(a, b)
    reflect(v, normal) rotate(p, angle) circle(p, radius) segment(p, a, b) bricks(p)
    quantile(e, share) uniform(e) blur(e, sigma) distance_to(e) occlusion(h) lakes(h) flow(h) erode(h)
}

/// The recipe function `box`.
pub fn r#box(p: impl Into<Expr>, half: impl Into<Expr>) -> Expr {
    call("box", [p.into(), half.into()])
}

/// The recipe function `rotate`, with an axis.
pub fn rotate_about(p: impl Into<Expr>, angle: impl Into<Expr>, axis: impl Into<Expr>) -> Expr {
    call("rotate", [p.into(), angle.into(), axis.into()])
}

/// The distance from `p` to a road through `points`, and the share along it.
pub fn path(p: impl Into<Expr>, points: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    call("path", [p.into()].into_iter().chain(points.into_iter().map(Into::into)))
}

/// The weighted mean of `terms`, each a weight and a value.
pub fn blend(terms: impl IntoIterator<Item = (impl Into<Expr>, impl Into<Expr>)>) -> Expr {
    call("blend", terms.into_iter().flat_map(|(weight, value)| [weight.into(), value.into()]))
}

/// Half a turn, in radians.
pub fn pi() -> Expr {
    Expr::atom("pi")
}

/// `e` with `inputs` in place of x, y, z and t, as far as they go.
pub fn at(e: impl Into<Expr>, inputs: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    by_input("at", e.into(), inputs)
}

/// `e` repeating after `sizes` along x, y, z and t, as far as they go. 0 is for never.
pub fn tile(e: impl Into<Expr>, sizes: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    by_input("tile", e.into(), sizes)
}

fn by_input(name: &str, e: Expr, values: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    let mut values = values.into_iter();
    let options = INPUTS.into_iter().zip(&mut values);
    let result =
        options.fold(call(name, [e]), |so_far, (input, value)| so_far.option(input, value));
    match values.next() {
        Some(_) => Expr::invalid(format!("`{name}` takes a value for each of up to 4 inputs")),
        None => result,
    }
}

/// The derivative of `e` by one input, or by two in turn.
pub fn diff(e: impl Into<Expr>, inputs: impl IntoIterator<Item = Expr>) -> Expr {
    call("diff", [e.into()].into_iter().chain(inputs))
}

/// The vector of the derivatives of `e` by each of `inputs`.
pub fn gradient(e: impl Into<Expr>, inputs: impl IntoIterator<Item = Expr>) -> Expr {
    call("gradient", [e.into()].into_iter().chain(inputs))
}

/// Straight blends between the colours, or numbers, of `stops`.
pub fn ramp(
    a: impl Into<Expr>,
    stops: impl IntoIterator<Item = (impl Into<Expr>, impl Into<Expr>)>,
) -> Expr {
    through_stops("ramp", a.into(), stops)
}

/// A smooth curve through `stops`, each a position and a result.
pub fn curve(
    a: impl Into<Expr>,
    stops: impl IntoIterator<Item = (impl Into<Expr>, impl Into<Expr>)>,
) -> Expr {
    through_stops("curve", a.into(), stops)
}

fn through_stops(
    name: &str,
    a: Expr,
    stops: impl IntoIterator<Item = (impl Into<Expr>, impl Into<Expr>)>,
) -> Expr {
    let pairs = stops.into_iter().flat_map(|(position, result)| [position.into(), result.into()]);
    call(name, [a].into_iter().chain(pairs))
}
