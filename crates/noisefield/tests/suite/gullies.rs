//! What gullies promise besides their values, which `frozen` holds to the model.

use noisefield::Grid;

use crate::support::*;

const HILLS: &str = "h = fbm(perlin(x / 2, y / 2), octaves=2);";

#[test]
fn they_run_downhill_and_later_octaves_branch_off() {
    // The slope of what is added, across the ground's and along it.
    let slopes = |added: &str| {
        ["vec(-0.8, 0.6)", "vec(0.6, 0.8)"].map(|way| {
            let field = parse(format!("h = 0.6 * x + 0.8 * y; dot(gradient({added}), {way})"));
            spread(&fill(&field, &Grid::new([64, 64], 0.093))).1
        })
    };
    let [across, along] = slopes("gullies(h, octaves=1) - h");
    assert!(across > 2.0 * along, "{across}, {along}");
    let [second_across, second_along] = slopes("gullies(h, octaves=2) - gullies(h, octaves=1)");
    assert!(second_along / second_across > 1.3 * along / across, "{second_across}, {second_along}");
}

#[test]
fn they_suit_any_units_and_leave_flats_alone() {
    let grid = Grid::new([40, 40], 0.11);
    let usual = fill(&parse(format!("{HILLS} gullies(h)")), &grid);
    let large =
        "at(gullies(64 * at(h, x=x / 512, y=y / 512), size=128), x=512 * x, y=512 * y) / 64";
    assert_same_bits(&fill(&parse(format!("{HILLS} {large}")), &grid), &usual, |_| large.into());
    assert_eq!(fill(&parse("gradient(gullies(3)) + gullies(3)"), &grid), [3.0; 3200]);
    assert_eq!(fill(&parse("gullies(x, strength=0) - x"), &grid), [0.0; 1600]);
}

#[test]
fn they_have_no_step_even_across_a_tile() {
    for recipe in ["gullies(h, strength=2)", "tile(gullies(h, size=0.37), x=4, y=4)"] {
        let field = parse(format!("{HILLS} {recipe}"));
        assert_eq!(field.warnings(), []);
        // Short lines over the seam along x, and then along y.
        for (size, steps) in [([400, 60], [5e-4, 0.067]), ([60, 400], [0.067, 5e-4])] {
            let values = fill(&field, &Grid::new(size, 1.0).steps(steps).origin([3.9, 3.9]));
            let stride = if size[0] == 400 { 1 } else { 60 };
            let pairs = (0..values.len() - stride).filter(|i| stride > 1 || i % 400 != 399);
            let step = pairs.map(|i| (values[i + stride] - values[i]).abs()).fold(0.0, f32::max);
            assert!(step < 15.0 * 5e-4, "{recipe}: {step}");
        }
    }
}

#[test]
fn their_bounds_are_of_use() {
    let (low, high) = parse("gullies(x)").bounds([0.0..=1.0, 0.0..=1.0, 0.0..=0.0, 0.0..=0.0]);
    assert!(-0.5 < low && high < 1.5, "{low}, {high}");
}
