//! The table of functions.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::call::Call;
use super::{
    Function, Group, Value, color, fractals, gullies, maths, rasters, shapes, sources, stops,
    transforms,
};
use crate::error::Result;
use crate::graph::{Op, Variant};
use crate::keyword::{Keyword, any, constant, flag, word};
use crate::noise::{ENTRIES, SEED};
use crate::primitive::{Binary, Unary};

const MANY: usize = usize::MAX;

const fn row(
    group: Group,
    (name, arguments, arity): (&'static str, &'static str, RangeInclusive<usize>),
    options: &'static [Keyword],
    help: &'static str,
    example: &'static str,
    lower: fn(&mut Call) -> Result<Value>,
) -> Function {
    Function { name, group, arguments, arity, options, help, example, lower }
}

const OCTAVES: Keyword =
    constant("octaves", "6", "How many, from 1 to 32. A fraction fades the last one in.");
const LACUNARITY: Keyword =
    constant("lacunarity", "2", "The ratio of each octave's frequency to the one before.");
const PERSISTENCE: Keyword =
    any("persistence", "0.5", "The ratio of each octave's amplitude to the one before.");
const NORMALIZE: Keyword = word(
    "normalize",
    &["range", "variance", "none"],
    "\"range\"",
    "Keep one octave's range, or its contrast, or start at amplitude 1.",
);
const DECORRELATE: Keyword =
    flag("decorrelate", "true", "Whether each octave gets a seed and a shift of its own.");
const FOOTPRINT: Keyword = any(
    "footprint",
    "0",
    "The spacing of the samples, in the source's cells. Octaves fade out between four and two samples a cell.",
);
const ROTATE: Keyword = constant(
    "rotate",
    "0",
    "Turns each octave's first two coordinates against the last one's, in radians.",
);
const FRACTAL: &[Keyword] =
    &[OCTAVES, LACUNARITY, PERSISTENCE, NORMALIZE, DECORRELATE, FOOTPRINT, ROTATE];

const SIZE: Keyword =
    constant("size", "0", "Its lattice's samples along x, in place of the area's.");
const SEA: Keyword = constant(
    "sea",
    "-1e30",
    "Ground below this level takes water away, as the area's edge does. It may be a quantile.",
);

/// What a call of an `image` is checked against.
#[rustfmt::skip]
pub(super) static IMAGE: Function = row(Group::Source, ("image", "u, v", 2..=2), &[
    word("filter", &["nearest", "linear", "cubic"], "\"linear\"", ""),
    word("edge", &["clamp", "repeat", "mirror", "zero"], "\"clamp\"", ""),
    flag("shared_edges", "false", "")],
    "", "", |_| unreachable!("each image lowers its own calls"));

use Group::{Area, Color, Derivative, Fractal, Maths, Shape, Transform, Vector};

/// The noises of the registry, then the rest.
pub(super) static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let sources = ENTRIES.iter().map(|(entry, _)| {
        let (least, most) = entry.dimensions.clone().into_inner();
        let arguments = COORDINATES[least - 1][most - least];
        let signature = (entry.name, arguments, least..=most);
        row(Group::Source, signature, entry.options, entry.help, entry.example, sources::lower)
    });
    sources
        .chain(OTHERS.iter().map(|other| Function { arity: other.arity.clone(), ..*other }))
        .collect()
});

/// By the fewest coordinates, and by how many more there may be.
const COORDINATES: [&[&str]; 4] = [
    &["x", "x[, y]", "x[, y[, z]]", "x[, y[, z[, w]]]"],
    &["x, y", "x, y[, z]", "x, y[, z[, w]]"],
    &["x, y, z", "x, y, z[, w]"],
    &["x, y, z, w"],
];

#[rustfmt::skip]
static OTHERS: &[Function] = &[
    row(Fractal, ("fbm", "e", 1..=1), FRACTAL,
        "The sum of octaves of e. Each rescales the sources in e that are not inside another source's arguments.",
        "fbm(perlin(x, y), octaves=6)", |call| fractals::fractal(call, Variant::Fbm)),
    row(Fractal, ("ridged", "e", 1..=1), FRACTAL,
        "The sum of octaves of 1 - 2|e|: sharp crests.",
        "ridged(perlin(x, y))", |call| fractals::fractal(call, Variant::Ridged)),
    row(Fractal, ("billow", "e", 1..=1), FRACTAL,
        "The sum of octaves of 2|e| - 1: round lumps with sharp creases.",
        "billow(perlin(x, y))", |call| fractals::fractal(call, Variant::Billow)),
    row(Fractal, ("pingpong", "e", 1..=1), &[OCTAVES, LACUNARITY, PERSISTENCE, NORMALIZE, DECORRELATE, FOOTPRINT, ROTATE,
        any("strength", "2", "Half the number of times that the wave crosses its range while e does so once.")],
        "The sum of octaves of a triangle wave of e: contour bands.",
        "pingpong(perlin(x, y), octaves=3)", fractals::pingpong),
    row(Fractal, ("multifractal", "e", 1..=1), &[
        word("kind", &["multiplicative", "hybrid", "hetero", "ridged"], "\"multiplicative\"", "How the octaves so far weigh the next one."),
        OCTAVES, LACUNARITY, PERSISTENCE,
        any("offset", "1", "Raises each octave. Lower ones give smoother valleys."),
        any("gain", "2", "How strongly an octave lets the next one through, for \"hybrid\" and \"ridged\"."),
        word("normalize", &["range", "none"], "\"range\"", "Whether to divide by the most that a noise from -1 to 1 could reach."),
        DECORRELATE, FOOTPRINT, ROTATE],
        "Musgrave's fractals, which are rough in some places and smooth in others.",
        "multifractal(perlin(x, y), kind=\"ridged\")", fractals::multifractal),
    row(Fractal, ("eroded", "e", 1..=1), &[OCTAVES, LACUNARITY, PERSISTENCE, NORMALIZE, DECORRELATE, FOOTPRINT, ROTATE,
        any("erosion", "1", "How strongly slopes damp. 0 gives fbm.")],
        "The sum of octaves of e, each divided by 1 + erosion * |the slopes so far|²: smooth flanks, rough flats.",
        "eroded(perlin(x, y))", fractals::eroded),
    row(Fractal, ("hold", "e", 1..=1), &[],
        "e, with its sources kept out of the fractals around it, as a mask needs.",
        "fbm(perlin(x, y) * hold(smoothstep(-0.3, 0.3, value(x / 2, y / 2))))", |call| transforms::wrap(call, Op::Hold, &[])),

    row(Transform, ("at", "e", 1..=1), &[
        any("x", "x", "What takes the place of x."), any("y", "y", "What takes the place of y."),
        any("z", "z", "What takes the place of z."), any("t", "t", "What takes the place of t.")],
        "e with inputs replaced: moved, scaled, turned, or wrapped on a sphere.",
        "at(perlin(x, y), x=3 * x, y=y + x)", transforms::at),
    row(Transform, ("warp", "e", 1..=1), &[
        any("amount", "0.5", "The furthest that a point moves along each axis."),
        any("frequency", "1", "Cells a unit of the displacing noise."),
        constant("octaves", "1", "The octaves of the displacing noise."), SEED],
        "e with those of x, y and z that it uses displaced by Perlin noise.",
        "warp(cellular(x, y), amount=0.6, octaves=3)", transforms::warp),
    row(Transform, ("gullies", "h", 1..=1), &[
        constant("size", "0.25", "The distance between the largest gullies."),
        constant("octaves", "4", "How many sizes of them there are, each half of the last: 1 to 12."),
        any("strength", "1", "Scales their depth, which also follows h's slope.")],
        "The heights h with branching gullies that run downhill. They follow h's slope, so h should be smooth at their size.",
        "gullies(perlin(x / 2, y / 2), size=0.5, octaves=2)", gullies::gullies),
    row(Transform, ("reseed", "e, n", 2..=2), &[],
        "e with every source in it reseeded by the whole number n. 0 changes nothing.",
        "hills = fbm(perlin(x, y)); max(hills, reseed(hills, 1))", transforms::reseed),
    row(Transform, ("tile", "e", 1..=1), &[
        constant("x", "0", "The tile's size along x, or 0."), constant("y", "0", "The tile's size along y, or 0."),
        constant("z", "0", "The tile's size along z, or 0."), constant("t", "0", "The length of the loop in time, or 0.")],
        "e repeating along the inputs named, without blending: each source and octave snaps to whole cells.",
        "tile(fbm(perlin(x, y), lacunarity=2.17), x=4, y=4)", transforms::tile),

    row(Derivative, ("diff", "e, input[, input]", 2..=3), &[],
        "The exact first or second derivative of e by x, y, z or t.",
        "diff(perlin(x, y), x)", transforms::diff),
    row(Derivative, ("gradient", "e, input, …", 1..=5), &[],
        "The vector of e's first derivatives by the inputs named, or by x and y.",
        "length(gradient(value(x, y), x, y))", transforms::gradient),
    row(Derivative, ("normal", "e", 1..=1), &[any("height", "1", "What e is scaled by.")],
        "The unit normal of the surface z = height * e(x, y).",
        "dot(normal(fbm(perlin(x, y)), height=0.5), normalize(vec(-1, 1, 1)))", transforms::normal),
    row(Derivative, ("curl", "e", 1..=1), &[],
        "A flow without divergence: (de/dy, -de/dx) of a number, or the curl of a vector of 3.",
        "curl(perlin(x, y))", transforms::curl),

    row(Area, ("quantile", "e, share", 2..=2), &[SIZE],
        "The number that this share of e lies below: over the area, or without one over the endless field.",
        "h = fbm(perlin(x, y)); h > quantile(h, 0.35)", rasters::quantile),
    row(Area, ("uniform", "e", 1..=1), &[SIZE],
        "e mapped so that its values spread evenly over 0..1: over the area, or without one over the endless field.",
        "uniform(perlin(x, y))", rasters::uniform),
    row(Area, ("blur", "e, sigma", 2..=2), &[SIZE],
        "A Gaussian blur, whose standard deviation is sigma units.",
        "area x=0..8, y=0..8, size=65; blur(perlin(x, y) > 0, 0.2)", rasters::blur),
    row(Area, ("distance_to", "e", 1..=1), &[SIZE],
        "The distance to the border of where e > 0, negative inside.",
        "area x=0..8, y=0..8, size=65; distance_to(perlin(x, y) - 0.2)", rasters::distance_to),
    row(Area, ("occlusion", "h", 1..=1), &[
        constant("radius", "0", "How far it looks. 0 is an eighth of the area's longer side."), SIZE],
        "The share of the sky that the ground h sees, from 0 to 1.",
        "area x=0..8, y=0..8, size=65; occlusion(perlin(x, y), radius=2)", rasters::occlusion),
    row(Area, ("lakes", "h", 1..=1), &[SEA, SIZE],
        "h with each hollow filled to the level at which it runs over. Outside lakes it is h, bit for bit.",
        "area x=0..8, y=0..8, size=65; lakes(perlin(x, y))", rasters::lakes),
    row(Area, ("flow", "h", 1..=1), &[SEA, any("rain", "1", "What each place counts for."), SIZE],
        "The area that drains through each place of the ground h, through lakes too.",
        "area x=0..8, y=0..8, size=65; sqrt(flow(perlin(x / 3, y / 3)))", rasters::flow),
    row(Area, ("erode", "h", 1..=1), &[
        constant("strength", "1", "How deeply rivers cut. 0 changes nothing."), SEA,
        any("hardness", "1", "Divides the rivers' power."),
        constant("talus", "0", "The steepest slope that loose ground keeps. 0 follows the ground's own slopes."), SIZE, SEED],
        "h with river valleys, scree and deposits. It is h plus a change, so detail finer than the lattice stays.",
        "area x=0..8, y=0..8, size=65; erode(fbm(perlin(x / 3, y / 3)))", rasters::erode),

    row(Maths, ("abs", "a", 1..=1), &[], "a without its sign.",
        "abs(perlin(x, y))", |call| maths::unary(call, Unary::Abs)),
    row(Maths, ("sign", "a", 1..=1), &[], "-1, 0 or 1.",
        "sign(perlin(x, y))", |call| call.each(maths::sign)),
    row(Maths, ("floor", "a", 1..=1), &[], "The nearest whole number at or below a.",
        "floor(4 * perlin(x, y)) / 4", |call| maths::unary(call, Unary::Floor)),
    row(Maths, ("ceil", "a", 1..=1), &[], "The nearest whole number at or above a.",
        "ceil(4 * perlin(x, y)) / 4", |call| call.each(maths::ceil)),
    row(Maths, ("round", "a", 1..=1), &[], "The nearest whole number. Ties go to even.",
        "round(4 * perlin(x, y)) / 4", |call| maths::unary(call, Unary::Round)),
    row(Maths, ("fract", "a", 1..=1), &[], "a - floor(a).",
        "fract(4 * perlin(x, y))", |call| call.each(maths::fract)),
    row(Maths, ("sqrt", "a", 1..=1), &[], "The square root.",
        "sqrt(abs(perlin(x, y)))", |call| maths::unary(call, Unary::Sqrt)),
    row(Maths, ("min", "a, b, …", 2..=MANY), &[], "The least. Passes NaN on.",
        "min(perlin(x, y), simplex(x, y))", |call| maths::binary(call, Binary::Min)),
    row(Maths, ("max", "a, b, …", 2..=MANY), &[], "The greatest. Passes NaN on.",
        "max(perlin(x, y), 0)", |call| maths::binary(call, Binary::Max)),
    row(Maths, ("clamp", "a, low, high", 3..=3), &[], "min(max(a, low), high).",
        "clamp(3 * perlin(x, y), -1, 1)", |call| call.each(|graph, [a, low, high]| graph.clamp(a, low, high))),
    row(Maths, ("mix", "a, b, share", 3..=3), &[], "a * (1 - share) + b * share.",
        "mix(perlin(x, y), value(4 * x, 4 * y), 0.2)", |call| call.each(|graph, [a, b, share]| graph.mix(a, b, share))),
    row(Maths, ("blend", "weight, a, weight, b, …", 4..=MANY), &[],
        "The weighted mean. A term whose weight is 0 or less counts for nothing and costs nothing, even if it is NaN. With no weight at all it is 0.",
        "blend(max(x - 3, 0), perlin(x, y), max(5 - x, 0), cellular(x, y))", maths::blend),
    row(Maths, ("saturate", "a", 1..=1), &[], "clamp(a, 0, 1).",
        "saturate(3 * perlin(x, y))", |call| call.each(|graph, [a]| graph.clamp(a, 0.0, 1.0))),
    row(Maths, ("step", "edge, a", 2..=2), &[], "0 below the edge, 1 from it on.",
        "step(0.1, perlin(x, y))", |call| maths::binary(call, Binary::LessEqual)),
    row(Maths, ("smoothstep", "from, to, a", 3..=3), &[], "Eases from 0 to 1 as a goes between the edges, which may be reversed.",
        "smoothstep(-0.2, 0.2, perlin(x, y))", |call| call.each(maths::smoothstep)),
    row(Maths, ("select", "condition, yes, no", 3..=3), &[], "yes where the condition is not 0, else no.",
        "select(x < 4, perlin(x, y), simplex(x, y))", |call| call.each(|graph, [condition, yes, no]| graph.select(condition, yes, no))),
    row(Maths, ("remap", "a, from_low, from_high, to_low, to_high", 5..=5), &[], "Maps one range onto another, in a straight line that goes on past both ends.",
        "remap(perlin(x, y), -1, 1, 0, 1)", |call| call.each(maths::remap)),
    row(Maths, ("smin", "a, b, k", 3..=3), &[], "The lesser, rounded off where a and b are within k of each other.",
        "smin(perlin(x, y), simplex(x, y), 0.3)", |call| call.each(maths::smin)),
    row(Maths, ("smax", "a, b, k", 3..=3), &[], "The greater, rounded off where a and b are within k of each other.",
        "smax(perlin(x, y), 0, 0.3)", |call| call.each(maths::smax)),
    row(Maths, ("terrace", "a, steps", 2..=2), &[any("smoothness", "0.5", "The share of each step that slopes, clamped to 0..1.")],
        "a in flat steps, so many to a unit.",
        "terrace(fbm(perlin(x, y)), 8, smoothness=0.3)", maths::terrace),
    row(Maths, ("curve", "a, position, result, position, result, …", 5..=MANY), &[],
        "Maps a through a smooth curve that meets each stop, never overshoots, and is flat past the ends.",
        "curve(perlin(x, y), -1, -1, 0, 0, 0.3, 0.1, 0.6, 1)", stops::curve),
    row(Maths, ("pow", "a, b", 2..=2), &[], "a ** b. Whole powers multiply, and take negative numbers.",
        "pow(abs(perlin(x, y)), 0.7)", |call| maths::binary(call, Binary::Pow)),
    row(Maths, ("exp", "a", 1..=1), &[], "e to the power a.",
        "exp(-4 * cellular(x, y))", |call| maths::unary(call, Unary::Exp)),
    row(Maths, ("log", "a", 1..=1), &[], "The natural logarithm.",
        "log(1 + cellular(x, y))", |call| maths::unary(call, Unary::Log)),
    row(Maths, ("sin", "a", 1..=1), &[], "The sine of a, in radians.",
        "sin(4 * x + 6 * fbm(perlin(x, y)))", |call| maths::unary(call, Unary::Sin)),
    row(Maths, ("cos", "a", 1..=1), &[], "The cosine of a, in radians.",
        "cos(12 * perlin(x, y))", |call| maths::unary(call, Unary::Cos)),
    row(Maths, ("tan", "a", 1..=1), &[], "The tangent of a, in radians.",
        "tan(0.75 * perlin(x, y))", |call| call.each(maths::tan)),
    row(Maths, ("asin", "a", 1..=1), &[], "The angle whose sine is a.",
        "asin(perlin(x, y)) * 2 / pi", |call| call.each(maths::asin)),
    row(Maths, ("acos", "a", 1..=1), &[], "The angle whose cosine is a.",
        "acos(perlin(x, y)) / pi", |call| call.each(maths::acos)),
    row(Maths, ("atan2", "y, x", 2..=2), &[], "The angle of the point (x, y), from -pi to pi.",
        "atan2(perlin(x, y), perlin(x, y, seed=1)) / pi", |call| maths::binary(call, Binary::Atan2)),
    row(Maths, ("tanh", "a", 1..=1), &[], "Squeezes any number smoothly into -1..1.",
        "tanh(4 * perlin(x, y))", |call| maths::unary(call, Unary::Tanh)),
    row(Maths, ("radians", "a", 1..=1), &[], "a degrees, in radians.",
        "sin(radians(180 * x))", |call| call.each(|graph, [a]| graph.mul(a, 1f64.to_radians()))),
    row(Maths, ("degrees", "a", 1..=1), &[], "a radians, in degrees.",
        "degrees(atan2(y - 4, x - 4)) / 180", |call| call.each(|graph, [a]| graph.mul(a, 1f64.to_degrees()))),
    row(Maths, ("pi", "", 0..=0), &[], "Half a turn, in radians.",
        "sin(pi * x) * sin(pi * y)", |call| Ok(call.graph.number(std::f64::consts::PI).into())),

    row(Vector, ("vec", "a, b[, c[, d]]", 2..=4), &[], "A vector of 2 to 4 components, from numbers and other vectors.",
        "p = vec(x, y); perlin(2 * p)", maths::vec),
    row(Vector, ("length", "v", 1..=1), &[], "The length of a vector. Its slope at zero is 0.",
        "sin(6 * length(vec(x, y) - 4))", maths::length),
    row(Vector, ("dot", "a, b", 2..=2), &[], "The sum of the products of the components.",
        "sin(dot(vec(x, y), vec(3, 1)))", maths::dot),
    row(Vector, ("cross", "a, b", 2..=2), &[], "The cross product of two vectors of 3.",
        "cross(normal(perlin(x, y)), vec(1, 0, 0))", maths::cross),
    row(Vector, ("normalize", "v", 1..=1), &[], "The vector of length 1 in the same direction, or zero for zero.",
        "normalize(vec(x, y) - 4)", maths::normalize),
    row(Vector, ("distance", "a, b", 2..=2), &[], "length(a - b).",
        "sin(6 * distance(vec(x, y), vec(3, 5)))", shapes::distance),
    row(Vector, ("reflect", "v, normal", 2..=2), &[], "v mirrored in the surface that has this unit normal.",
        "reflect(vec(0, 0, -1), normal(perlin(x, y), height=0.4))", shapes::reflect),
    row(Vector, ("rotate", "p, angle[, axis]", 2..=3), &[],
        "A vector of 2 or 3, turned anticlockwise by so many radians: about the axis, as seen from its tip, or else about z.",
        "perlin(rotate(vec(x, y), pi / 6) * vec(4, 0.5))", shapes::rotate),

    row(Shape, ("circle", "p, radius", 2..=2), &[], "The distance from p to a circle or sphere around 0, negative inside.",
        "circle(vec(x, y) - 4, 3) / 3", shapes::circle),
    row(Shape, ("box", "p, half", 2..=3), &[any("radius", "0", "Rounds its corners, within the same size.")],
        "The distance from p to a box that reaches from -half to half, negative inside. In 2D and 3D.",
        "box(vec(x, y) - 4, vec(3, 2), radius=0.7) / 2", shapes::rounded_box),
    row(Shape, ("segment", "p, a, b", 3..=3), &[], "The distance from p to the line from a to b. In 2D and 3D.",
        "segment(vec(x, y), vec(2, 2), vec(6, 5)) / 5", shapes::segment),
    row(Shape, ("path", "p, a, b, …", 3..=MANY), &[flag("smooth", "false", "Whether it curves through its points.")],
        "For a road through the points: the vector of p's distance from it, and the share of its length at which it is nearest.",
        "road = path(vec(x, y), vec(1, 1), vec(3, 6), vec(5, 3), vec(7, 7), smooth=true); (road.x < 0.3) * road.y", shapes::path),
    row(Shape, ("bricks", "p", 1..=2), &[any("shift", "0.5", "How far odd rows are moved, in bricks.")],
        "For a wall of bricks one unit square: vec(u, v, column, row), the place within a brick, from 0 to 1, and which one it is.",
        "wall = bricks(vec(x / 2, y)); (wall.x > 0.05 and wall.y > 0.1) * (0.7 + 0.3 * white(wall.zw))", shapes::bricks),

    row(Color, ("rgb", "red, green, blue[, alpha]", 3..=4), &[], "An sRGB colour, from channels of 0 to 1. \"#3f7a3a\" is one too.",
        "rgb(0.1, 0.3, 0.8) + 0.4 * abs(perlin(x, y)) * rgb(1, 1, 0.5)", color::rgb),
    row(Color, ("hsv", "hue, saturation, value", 3..=3), &[], "A colour by its hue, which goes round from red at 0 to red at 1.",
        "hsv(x / 8, y / 8, 0.9)", color::hsv),
    row(Color, ("oklch", "lightness, chroma, hue", 3..=3), &[],
        "A colour in Oklch, whose hues look equally light. Lightness and hue run from 0 to 1, and chroma to about 0.3. It is clipped to sRGB.",
        "oklch(0.3 + y / 14, 0.12, x / 8)", color::oklch),
    row(Color, ("ramp", "a, position, color, position, color, …", 5..=MANY), &[
        word("space", &["srgb", "linear", "oklab"], "\"srgb\"", "Where colours are blended: as they are, as light, or evenly to the eye.")],
        "Blends in straight lines between colours, or numbers, at rising positions. Flat past the ends.",
        "ramp(perlin(x, y), -1, \"#0b2a5b\", 0, \"#d9c78f\", 1, \"#3f7a3a\")", stops::ramp),
];
