use serde_json::Value;

use crate::{Folder, Outcome};

fn report(options: &str) -> Value {
    let Outcome { out, err, .. } = Folder::new().ok(&format!("inspect --json {options}"));
    assert_eq!(err, "");
    serde_json::from_str(&out).unwrap()
}

fn names(report: &Value) -> Vec<&str> {
    let stages = report["stages"].as_array().unwrap();
    stages.iter().map(|stage| stage["name"].as_str().unwrap()).collect()
}

#[test]
fn json_describes_the_array_that_render_writes() {
    let options = "-e 'param k = 1; u = k * x; n = fbm(perlin(u, y, t)); 2 * n' --set k=0.5 --seed 3 \
                   --size 70x50 --origin -3,2 --time 0.4 --tile --threads 2 --backend scalar";
    let folder = Folder::new();
    folder.ok(&format!("render {options} -o a.npy"));
    let values: Vec<f32> =
        npyz::NpyFile::new(&folder.read("a.npy")[..]).unwrap().into_vec().unwrap();

    let report = report(options);
    assert_eq!(names(&report), ["u", "n", "output"]);
    assert_eq!(report["warnings"], Value::Array(Vec::new()));
    let output = &report["stages"][2];
    let number = |value: &Value| value.as_f64().unwrap() as f32;
    let [min, max] = [f32::min, f32::max].map(|pick| values.iter().copied().reduce(pick).unwrap());
    assert_eq!([number(&output["min"]), number(&output["max"])], [min, max]);
    assert!(number(&output["bounds"][0]) <= min && max <= number(&output["bounds"][1]));
    assert!((number(&output["mean"]) - values.iter().sum::<f32>() / 3500.0).abs() < 1e-5);
}

#[test]
fn json_stays_valid_without_finite_numbers() {
    let report = report("-e 'pole = 1 / x; sqrt(-1 - abs(pole))' --size 16");
    assert_eq!(report["stages"][0]["bounds"][1].as_f64().unwrap() as f32, f32::MAX);
    assert!(report["stages"][1]["mean"].is_null());
    assert!(report["warnings"][0].as_str().unwrap().contains("NaN"));
}

#[test]
fn costs_show_what_is_dear_and_what_a_mask_hides() {
    let recipe = "unused = gabor(y, x); plain = perlin(x, y); dunes = gabor(x, y); same = dunes; select(y < 2, same, plain)";
    let report = report(&format!("-e '{recipe}' --size 256 --extent 8"));
    let column = |key: &str| [0, 1, 2, 3].map(|stage| report["costs"][stage][key].as_f64());
    assert_eq!(column("needed"), [None, Some(0.75), Some(0.25), Some(0.25)]);
    let [unused, plain, dunes, same] = column("share").map(Option::unwrap);
    assert!(unused + same == 0.0 && dunes > 5.0 * plain && (0.95..1.0).contains(&(plain + dunes)));
}

#[test]
fn a_chosen_stage_comes_last() {
    let report = report("-e 'a = perlin(x, y); b = 2 * a; c = a + b' --stage b --size 64");
    assert_eq!(names(&report), ["a", "b"]);
}

#[test]
fn the_table_goes_out_and_warnings_point_at_their_line() {
    let folder = Folder::new();
    folder.write("grey.noise", "height = perlin(x, y)\nshade = clamp(height, 2, 3)\n");
    let Outcome { out, err, .. } = folder.ok("inspect grey.noise --size 64");
    let rows: Vec<Vec<_>> = out.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[1][..4], ["height", "-1.000", "to", "1.000"]);
    assert_eq!(rows[2][..8], ["shade", "2.000", "to", "2.000", "2.000", "2.000", "2.000", "0.000"]);
    assert_eq!(rows[2][8..], ["5%", "100%", "█"]);
    assert!(err.starts_with("warning: `shade`") && err.contains("grey.noise:2:1"), "{err}");
}

#[test]
fn wrong_calls_are_refused() {
    let folder = Folder::new();
    folder.refuses("inspect -e perln(x,y)", "did you mean `perlin`?");
    folder.refuses("inspect -e x --size 0", "--size");
    folder.refuses("inspect -e x --stage height", "no stage `height`");
    folder.refuses("inspect -e x --backend abacus", "abacus");
}
