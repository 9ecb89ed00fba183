//! Restates a call on vectors as calls on numbers.

use noisefield::{Group, function};

use super::tree::{Call, Expr, Value};

pub type Options<'a> = Vec<(&'a str, Value)>;

/// Reads an expression in which some names have values.
pub type Formula = for<'a> fn(&'a str, Options<'a>) -> Value;

pub fn call(name: &str, arguments: Vec<Value>, mut options: Options, formula: Formula) -> Value {
    // The first of a name is the one that was given.
    let by = |text| {
        let given = ["a", "b", "c"].into_iter().zip(arguments.clone());
        formula(text, options.iter().rev().cloned().chain(given).collect())
    };
    let word =
        |option| match options.iter().find(|given| given.0 == option).map(|given| &given.1[0]) {
            Some(Expr::Word(word)) => word.as_str(),
            _ => "",
        };
    // A call for each component, whose number comes last.
    let each = |name, count: u8, numbers: Value| {
        let call =
            |part: u8| operation(name, [numbers.clone(), vec![Expr::Number(part.into())]].concat());
        (0..count).map(call).collect::<Value>()
    };
    let is_flat = arguments[0].len() == 2;
    match (name, arguments.len()) {
        ("hsv" | "oklch", _) => return each(name, 3, arguments.concat()),
        ("ramp", _) if word("space") != "srgb" => {
            return each(word("space"), 3, arguments.concat());
        }
        ("distance", _) => return by("length(a - b)"),
        ("reflect", _) => return by("a - 2 * dot(a, b) * b"),
        ("rotate", 2) if is_flat => return by("a * cos(b) + vec(-a.y, a.x) * sin(b)"),
        ("rotate", 2) => return by("rotate(a, b, vec(0, 0, 1))"),
        // By the quaternion (cos(b / 2), sin(b / 2) c).
        ("rotate", _) => {
            return by("a + 2 * cross(sin(b / 2) * normalize(c), \
                       cross(sin(b / 2) * normalize(c), a) + cos(b / 2) * a)");
        }
        ("circle", _) => return by("length(a) - b"),
        ("box", 3) => return by("box(a, b, radius=c)"),
        ("box", _) => {
            let past = by("abs(a) - b + radius");
            let names = vec![
                ("most", vec![operation("max", past.clone())]),
                ("past", past),
                ("r", by("radius")),
            ];
            return formula("length(max(past, 0)) + min(most, 0) - r", names);
        }
        ("segment", _) => return by("path(a, b, c).x"),
        ("path", _) => {
            let in_space = |point: &Value| {
                [point.clone(), vec![Expr::Number(0.0); usize::from(is_flat)]].concat()
            };
            let is_smooth = Expr::Number((word("smooth") == "true").into());
            return each(name, 2, arguments.iter().flat_map(in_space).chain([is_smooth]).collect());
        }
        ("bricks", 2) => return by("bricks(a, shift=b)"),
        ("bricks", _) => {
            let moved = by("a + vec(select(fract(a.y / 2) < 0.5, 0, shift), 0)");
            return formula("vec(fract(moved), floor(moved))", vec![("moved", moved)]);
        }
        ("vec" | "rgb", _) => return arguments.concat(),
        ("length", _) => return by("sqrt(dot(a, a))"),
        ("dot", _) => return vec![operation("sum", by("a * b"))],
        ("cross", _) => return by("a.yzx * b.zxy - a.zxy * b.yzx"),
        ("normalize", _) => return by("select(length(a), a / length(a), 0)"),
        ("normal", _) => return by("normalize(vec(-height * gradient(a), 1))"),
        ("curl", _) if arguments[0].len() == 1 => return by("vec(diff(a, y), -diff(a, x))"),
        ("curl", _) => return by("diff(a.zxy, vec(y, z, x)) - diff(a.yzx, vec(z, x, y))"),
        ("gradient", 1) => return by("diff(a, vec(x, y))"),
        ("gradient", _) => {
            return call(
                "diff",
                vec![arguments[0].clone(), arguments[1..].concat()],
                options,
                formula,
            );
        }
        // It moves every input that any component uses.
        ("warp", _) => options.push(("whole", arguments[0].clone())),
        _ => {}
    }

    let whole =
        |value: Value| if value.len() == 1 { value[0].clone() } else { operation("vec", value) };
    let options: Vec<_> =
        options.into_iter().map(|(name, value)| (name.to_owned(), whole(value))).collect();
    let is_source = function(name).is_ok_and(|function| function.group == Group::Source);
    let make = |arguments, component| Call {
        name: name.to_owned(),
        is_source,
        arguments,
        options: options.clone(),
        component,
    };
    let calls: Vec<_> = if is_source {
        let point = arguments.concat();
        let count = if make(Vec::new(), 0).word("result") == "center" { point.len() } else { 1 };
        (0..count).map(|component| make(point.clone(), component)).collect()
    } else {
        let pick =
            |at: usize| arguments.iter().map(|value| value[at % value.len()].clone()).collect();
        (0..arguments.iter().map(Vec::len).max().unwrap()).map(|at| make(pick(at), 0)).collect()
    };
    calls.into_iter().map(|call| Expr::Call(call.into())).collect()
}

fn operation(name: &str, arguments: Vec<Expr>) -> Expr {
    let (name, options) = (name.to_owned(), Vec::new());
    Expr::Call(Call { name, is_source: false, arguments, options, component: 0 }.into())
}
