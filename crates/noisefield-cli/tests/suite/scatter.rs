use noisefield::Field;

use crate::Folder;

const RECIPE: &str = "h = perlin(x / 9, y / 9); forest = h + 0.6; slope = gradient(h)";

#[test]
fn each_form_has_the_librarys_rows() {
    let field = Field::parse(RECIPE).unwrap().with_seed(5);
    let scatter = field.scatter(0.5, Some("forest"), &["h", "slope"]).unwrap();
    let expected = scatter.points([-20.0..90.0, 3.0..13.0]).unwrap();
    let call = format!(
        "scatter -e '{RECIPE}' --seed 5 --spacing 0.5 --density forest --stage h,slope \
         --origin -20,3 --extent 110,10"
    );
    let folder = Folder::new();
    let printed = folder.ok(&format!("{call} --threads 1")).out;
    let (header, rows) = printed.split_once('\n').unwrap();
    assert_eq!(header, "x,y,random,h,slope_x,slope_y");
    let cells = rows.split_terminator([',', '\n']).map(|cell| cell.parse::<f64>().unwrap());
    assert!(expected.len() > 6000 && cells.eq(expected.iter().copied()));

    let note = folder.ok(&format!("{call} --threads 3 -o trees.CSV")).err;
    assert!(note.contains(&format!("wrote {} points", expected.len() / 6)), "{note}");
    assert!(folder.read("trees.CSV") == printed.as_bytes());
    folder.ok(&format!("{call} -o trees.npy"));
    let bytes = folder.read("trees.npy");
    let array = npyz::NpyFile::new(&bytes[..]).unwrap();
    assert_eq!(array.shape(), [expected.len() as u64 / 6, 6]);
    assert!(array.into_vec::<f64>().unwrap() == expected);
    assert_eq!(folder.ok("scatter -e 'no = 0' --spacing 1 --density no").out, "x,y,random\n");
}

#[test]
fn wrong_calls_name_their_cause() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--spacing 0 -o a.csv", "spacing must be above 0"),
        ("--spacing 1e-6 -o a.csv", "widen the spacing"),
        ("--spacing 1 --extent -3 -o a.csv", "negative"),
        ("--spacing 1 --density forrest -o a.csv", "`forest`"),
        ("--spacing 1 --density slope", "one number"),
        ("--spacing 1 -o a.png", ".csv or .npy"),
    ] {
        folder.refuses(&format!("scatter -e '{RECIPE}' {options}"), cause);
    }
}
