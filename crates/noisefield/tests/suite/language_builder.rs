//! The builder prints the recipe that a person would write.

use noisefield::build::*;
use noisefield::{ErrorKind, Field};

use crate::language::{bits, field};

#[test]
fn expressions_print_as_recipes() {
    let scale = param_in("scale", 0.5, -1.0..=4.0);
    let height =
        fbm(perlin([&scale * x(), &scale * y()]).seed(3)).octaves(4).octaves(5).named("height");
    let noise = simplex([vec([x(), y()]) * 2]).smooth(true);
    for (built, recipe) in [
        (x() - (y() - z()) / (2.0 * t()) - -(-x()), "x - (y - z) / (2 * t) - -(-x)"),
        ((x() + 0.1f32) % -1e-7 * (y() * z()), "(x + 0.1) % -1e-7 * (y * z)"),
        (x().lt(y()).lt(z() + 1), "(x < y) < z + 1"),
        (x().or(y()).and(!z()).or(t().and(1)).lt(1), "((x or y) and z == 0 or t and 1) < 1"),
        ((-vec([x(), y()])).y().pow(2).min(f64::INFINITY), "min(pow((-vec(x, y)).y, 2), 1 / 0)"),
        (&noise * &noise, "s1 = simplex(vec(x, y) * 2, smooth=true)\ns1 * s1"),
        (
            tile(at(value([x()]).fade("linear"), [y()]), [0, 8]),
            "tile(at(value(x, fade=\"linear\"), x=y), x=0, y=8)",
        ),
        (param("a", 1.0) + param("a", 1.0).named("s1"), "param a = 1\ns1 = a\na + s1"),
        (x().named_in("h", -200.0..=0.5), "h = x\nh in -200..0.5"),
        (x().named_in("h", 0.0..=8.0) * 2, "h = x\nh in 0..8\nh * 2"),
        (
            diff(white([x()]), [x(), y()]).precision_double(),
            "precision double\ndiff(white(x), x, y)",
        ),
        (
            ramp(height, [(-1, "#000"), (1, "#fff")]).named("color"),
            "param scale = 0.5 in -1..4\n\
             height = fbm(perlin(scale * x, scale * y, seed=3), octaves=5)\n\
             color = ramp(height, -1, \"#000\", 1, \"#fff\")",
        ),
    ] {
        assert_eq!(built.to_string(), recipe);
        assert_eq!(bits(&Field::new(built).unwrap()), bits(&field(recipe)));
    }
}

#[test]
fn shared_and_deep_expressions_stay_small() {
    let doubled = (0..100).fold(x(), |half, _| (&half + &half) / 2);
    assert_eq!(Field::new(doubled).unwrap().sample([3.0f32]), 3.0);
    let nested = (0..1001).fold(x(), |inner, _| 1.0 - inner);
    assert_eq!(Field::new(nested).unwrap().sample([3.0f32]), -2.0);
}

#[test]
fn what_no_recipe_can_say_is_refused() {
    for (built, reason) in [
        ((perlin([x()]) + 1).octaves(3), "straight after"),
        (x().named("a = 1; b"), "not a name"),
        (x().named("pi") + pi(), "built-in constant"),
        (param("true", 0.0), "built-in constant"),
        (param("", 1.0), "not a name"),
        (value([x()]).fade("linear\") + value(x, fade=\"linear"), "neither a word"),
        (at(x(), [1, 2, 3, 4, 5]), "up to 4"),
    ] {
        let error = Field::new(built).unwrap_err();
        assert!(error.kind() == ErrorKind::Call && error.to_string().contains(reason), "{error}");
    }
}
