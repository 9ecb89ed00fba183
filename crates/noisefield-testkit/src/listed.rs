//! The recipes on which every back end must give the same bits.

use noisefield::{Accepts, Field, Group, Image, functions};

use super::random::{AREA_FORMS, Random};
use super::sources::{INPUTS, Source, other_choices, sources};

/// A control that goes past both ends of 0..1.
const VARYING: &str = "0.5 + 0.7 * sin(x + 2 * y)";

/// The shortest period, none, and odd ones, in turn along each axis.
fn periodic(index: usize, source: &Source) -> Option<Source> {
    let mut periods = [3, 7, 1, 0];
    periods.rotate_left(index % 4);
    periods[0] = periods[0].max(1);
    source.with_periods(periods)
}

fn with_and_without_period() -> impl Iterator<Item = Source> {
    let both = |(index, source): (usize, &Source)| [Some(source.clone()), periodic(index, source)];
    sources().iter().enumerate().flat_map(both).flatten()
}

/// Every source, dimension and option, with and without a period.
pub fn values() -> Vec<String> {
    with_and_without_period().map(|source| source.to_string()).collect()
}

/// Every source's controls: constant, varying, and 0, which puts cellular noise full of ties.
pub fn controls() -> Vec<String> {
    let set = |source: &Source| ["0", "0.6", VARYING].map(|value| source.with_controls(value));
    sources().iter().flat_map(set).flatten().map(|source| source.to_string()).collect()
}

/// Every source beside its slopes, which a back end may compute with it.
pub fn gradients() -> Vec<String> {
    let with_slopes = |source: Source| {
        let (value, inputs) = (source.number(), INPUTS[..source.dimensions].join(", "));
        match source.dimensions {
            4 => format!("gradient({value}, {inputs})"),
            _ => format!("vec({value}, gradient({value}, {inputs}))"),
        }
    };
    with_and_without_period().map(with_slopes).collect()
}

/// Every source's second derivatives, through its controls too.
pub fn second_derivatives() -> Vec<String> {
    let curvatures = |source: &Source| {
        let value = source.with_controls(VARYING).unwrap_or(source.clone()).number();
        let last = INPUTS[source.dimensions - 1];
        format!("vec(diff({value}, x, x), diff({value}, x, {last}))")
    };
    sources().iter().map(curvatures).collect()
}

/// Each source in each dimension, in the surroundings that decide which path a grid takes.
pub fn arrangements() -> Vec<String> {
    const ARGUMENTS: [[&str; 4]; 9] = [
        ["y", "x", "t", "z"],
        ["z", "y", "x", "t"],
        ["x", "z", "y", "0.3"],
        ["0.3", "x", "y", "z"],
        ["x", "-2.5", "y", "t"],
        ["x", "x", "y", "y"],
        ["1.7 - x / 3", "0.4 * y + 9", "-z", "t + 1"],
        ["x * x", "sin(3 * y)", "abs(z)", "t"],
        ["x + y", "x - y", "z + 0.3 * perlin(x, y)", "t"],
    ];
    let arrange = |source: &Source| {
        let steady = source.at(&["t"; 4]);
        let around = [
            format!("x * {steady} + y * diff({steady}, t) + diff({steady}, t, t)"),
            format!("0.3 * {source} + x"),
            format!("y - fbm({source}, octaves=3)"),
            format!("diff(fbm({source}, octaves=2), x)"),
            format!("tile(fbm({source}, octaves=2, lacunarity=2.17), x=4, y=2.5, t=3)"),
        ];
        ARGUMENTS.iter().map(|arguments| source.at(arguments)).chain(around).collect::<Vec<_>>()
    };
    sources().iter().filter(|source| source.is_plain()).flat_map(arrange).collect()
}

/// Every operator and function of numbers, straight on the inputs.
pub fn maths() -> Vec<String> {
    let operators = ["+", "-", "*", "/", "%", "**", "<", "<=", ">", ">=", "==", "!="];
    let others = ["-x", "x ** 3", "x ** -2", "x % 3", "2 / x", "x * y + z", "length(vec(x, y))"];
    let calls = functions().iter().filter(|function| function.group == Group::Maths);
    // The rest take no arguments, or a list of stops: their examples are in `examples`.
    let calls = calls.filter(|function| (1..=4).contains(function.arity.start()));
    calls
        .map(|call| format!("{}({})", call.name, INPUTS[..*call.arity.start()].join(", ")))
        .chain(operators.map(|operator| format!("x {operator} y")))
        .chain(others.map(String::from))
        .collect()
}

/// Ties, stops and overflows, where a back end's own `min`, `max` or product could differ.
pub fn ties_and_tails() -> Vec<String> {
    let fields = [
        "smax(x, y, z)",
        "terrace(x, 1, smoothness=y)",
        "curve(x, -1, y, 0, 63, 0.5, 63, 3, z)",
        "ramp(x, -1, 0, 0, -0, 0.5, y, 3, 0.1)",
        "1 / (1 + exp(-200 * x * y))",
        "atan2(y, exp(200 * round(x) + y))",
    ];
    let with_derivatives = |field| format!("f = {field}; vec(f, gradient(f), diff(f, x, x))");
    fields.map(with_derivatives).into()
}

/// Every fractal, with each of its options changed in turn.
pub fn fractals() -> Vec<String> {
    let mut recipes = Vec::new();
    for fractal in functions().iter().filter(|function| function.group == Group::Fractal) {
        for option in fractal.options {
            let values = match option.accepts {
                Accepts::Constant => vec!["2.17".to_owned()],
                Accepts::Expression => vec!["0.07".to_owned(), VARYING.to_owned()],
                _ => other_choices(option),
            };
            let call = |value| format!("{}(perlin(x, y), {}={value})", fractal.name, option.name);
            recipes.extend(values.into_iter().map(call));
        }
    }
    recipes
}

/// Shapes of recipe, functions and options that the other lists lack.
pub fn shapes() -> Vec<String> {
    let shapes = [
        "0.25",
        "t",
        "vec(z, 1, x, x)",
        "perlin(0.3, 1.7)",
        "param scale = 1.3; perlin(scale * x, y / scale) * scale",
        "y / 2 + fbm(perlin(x, z), octaves=3) + 0.2 * simplex(x, y, z)",
        "vec(perlin(x, y), perlin(y, z), perlin(x, z), perlin(z))",
        "n = perlin(x, y); vec(n, n, 2 * n + n * n)",
        "fbm(ridged(value(x, y, period=4), octaves=2), octaves=2)",
        "curl(vec(simplex(x, y, z), perlin(x, y, z), value(x, y, z)))",
        "tile(warp(fbm(simplex(x + y, x - y, t), octaves=3)), x=6, y=6, t=4)",
        "tile(white(cellular(x, y, result=\"center\")), x=4, y=4)",
        "fbm(perlin(x, y) * hold(value(y, x)), octaves=2) + reseed(simplex(x, y), 3)",
        "at(perlin(x, y, z, t), x=y, y=2 * z, z=t, t=x + pi)",
        "tile(warp(value(x, z), amount=0.3, frequency=2, octaves=2, seed=4), z=3)",
        "cross(normal(perlin(x, y), height=2), normalize(vec(x, y, 1)))",
        "tile(gullies(perlin(x, y), size=0.5, octaves=1, strength=z), x=3, y=2)",
        "rotate(vec(x, y, z), t, reflect(vec(1, 2, 3), vec(0.6, 0.8, 0))) * distance(vec(x, y), 1)",
        "vec(box(vec(x, y, z), 1, radius=0.2), circle(vec(x, y), 2), segment(vec(x, y), vec(0, 0), vec(t, 1)))",
        "bricks(vec(x, y), shift=0.3) * blend(x, saturate(y), z, radians(degrees(t)))",
        "path(vec(x, y), vec(-1, 0), vec(1, 1), vec(2, z), smooth=true)",
        "ramp(x, -1, hsv(y, 0.5, 1), 1, oklch(0.6, 0.1, z), space=\"oklab\")",
        "ramp(x, -1, \"#1234\", 1, \"#fedc\", space=\"linear\")",
        "terrace(remap(perlin(x, y), -1, 1, 0, 2), 3, smoothness=0.2)",
        "curve(dot(vec(x, y), vec(0.1, 0.2)), -1, 0, 0.2, 0.5, 1, 2)",
        "ramp(value(x, y), -0.5, rgb(0.1, 0.2, 0.3), 0.5, \"#d9c78f\")",
    ];
    let flat = sources().iter().filter(|source| source.is_plain() && source.dimensions == 2);
    let seeded = flat.map(|source| source.with("seed", -7).to_string());
    let over_area = AREA_FORMS.iter().map(|form| {
        let form = form.replace('A', "fbm(perlin(x, y), octaves=2)").replace('B', "value(y, x)");
        format!("area x=-3..5, y=-2..4, size=25; {form}")
    });
    shapes.into_iter().map(String::from).chain(seeded).chain(over_area).collect()
}

/// A picture of static, from 0 to 1.
pub fn image(size: [usize; 2]) -> Image {
    let mut random = Random(19);
    Image::new(size, 1, (0..size[0] * size[1]).map(|_| random.between(0.0, 1.0) as f32)).unwrap()
}

/// `recipe`, in which `picture` is that image.
pub fn with_images(recipe: &str, picture: &Image) -> Field {
    let recipe = format!("image picture = 'picture.png'; {recipe}");
    Field::parse_with(&recipe, |_, _| Ok(picture.clone())).unwrap()
}

/// Every way to read `picture`.
pub fn image_reads() -> Vec<String> {
    let mut reads = Vec::new();
    for filter in ["nearest", "linear", "cubic"] {
        for edge in ["clamp", "repeat", "mirror", "zero"] {
            let read = |shared| {
                format!("picture(x, y, filter='{filter}', edge='{edge}', shared_edges={shared})")
            };
            reads.extend([false, true].map(read));
        }
    }
    reads
}

/// Every function's example, and the [`shapes`].
pub fn examples() -> Vec<String> {
    functions().iter().map(|function| function.example.to_owned()).chain(shapes()).collect()
}

/// Under `precision double`: every source, and every function on the way to one.
pub fn doubles() -> Vec<String> {
    let on_the_way = maths().into_iter().map(|argument| format!("value({argument}, y)"));
    let beside = maths().into_iter().map(|term| format!("vec({term}, value(z) + ({term}))"));
    let all = [values(), examples(), ties_and_tails()].into_iter().flatten();
    let all = all.chain(on_the_way).chain(beside);
    all.map(|recipe| format!("precision double; {recipe}")).collect()
}

pub fn all() -> Vec<String> {
    let of_sources = [values(), controls(), gradients(), second_derivatives(), arrangements()];
    let of_sources = [of_sources.concat(), super::fastnoiselite::recipes()];
    [of_sources.concat(), maths(), ties_and_tails(), fractals(), examples(), doubles()].concat()
}
