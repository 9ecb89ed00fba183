use std::fs::File;

use noisefield::Field;

use crate::{Folder, Outcome};

const ECHO: &str = "sample -e 'vec(x, y, z, t)'";

#[test]
fn samples_are_the_librarys() {
    let recipe = "param k = 1; a = perlin(k * x, y); b = simplex(x, y, z, t); a + b";
    let line = format!(
        "sample -e '{recipe}' --seed -2 --set k=3 --stage b,a --at -0.3,1.7 --at 1,2,3,4.5"
    );
    let field = Field::parse(recipe).unwrap().with_seed(u32::MAX - 1).with_param("k", 3.0).unwrap();
    let mut values = [0.0; 4];
    let points = [[-0.3, 1.7, 0.0, 0.0], [1.0, 2.0, 3.0, 4.5f32]];
    field.outputs(["b", "a"]).unwrap().sample_many(&points, &mut values).unwrap();
    let [a, b, c, d] = values;
    assert_eq!(Folder::new().ok(&line).out, format!("{a:?},{b:?}\n{c:?},{d:?}\n"));
}

#[test]
fn time_serves_the_points_that_give_none() {
    let out = Folder::new().ok(&format!("{ECHO} --time 9 --at 1 --at 1,2,3,4")).out;
    assert_eq!(out, "1.0,0.0,0.0,9.0\n1.0,2.0,3.0,4.0\n");
}

#[test]
fn tables_read_the_same_however_they_were_saved() {
    let folder = Folder::new();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let texts = [
        "1.5,-2\n3,0.25",
        "x,y\n1.5,-2\n3,0.25\n",
        "\u{feff}Y,X\r\n-2,1.5\r\n0.25,3\r\n",
        "x,y\r1.5,-2\r3,0.25\r",
        "sep=;\nx;y\n1,5;-2\n3;0,25\n",
        "1,5;-2\n3;0,25\n",
        "x\ty\n1.5\t−2\n3\t2.5e-1\n",
        "# x y\n  1.5   -2\n  3.0    0.25\n",
        "Survey of x and y, 2024\n\n\"x\", \"y\",,\n\"1.5\", \"-2\",,\n,,,\n\n3, .25,,\n",
        "# made by a script\n1.5,-2\n# the second\n+3,0.25\n",
        ",name,x,y\n0,\"a, b\",1.5,-2\n1,,3,0.25\n",
    ];
    let files = texts
        .map(|text| text.as_bytes().to_vec())
        .into_iter()
        .chain([utf16("\u{feff}x\ty\r\n1.5\t-2\r\n3\t0.25")]);
    for contents in files {
        folder.write("p.csv", &contents);
        let out = folder.ok(&format!("{ECHO} --points p.csv")).out;
        assert_eq!(
            out,
            "1.5,-2.0,0.0,0.0\n3.0,0.25,0.0,0.0\n",
            "{}",
            String::from_utf8_lossy(&contents)
        );
    }
}

#[test]
fn unread_columns_are_named() {
    let folder = Folder::new();
    folder.write("p.csv", "T,x,zz\n1,2,3\n");
    let input = File::open(folder.path("p.csv")).unwrap();
    let outcome = Outcome::of(folder.command(&format!("{ECHO} --points -")).stdin(input));
    assert_eq!(outcome.out, "2.0,0.0,0.0,1.0\n");
    assert!(outcome.err.contains("`zz`"), "{}", outcome.err);
}

#[test]
fn wrong_tables_name_their_line() {
    let folder = Folder::new();
    for (contents, cause) in [
        ("", "no points"),
        ("x,y\n", "no points"),
        ("x,y\n1,2\n\n\n3,oops\n", "line 5: `oops` is not a number"),
        ("1,2\r\n3\r\n", "line 2: expected 2 values"),
        ("x,y\n1,5,2,5\n", "decimals with a point"),
        ("x\ty\n1,234\t2\n", "line 2: `1,234`"),
        ("x,y,z\n1,,2\n", "y is empty"),
        ("x,y,z\n1,2,\n", "z is empty"),
        (",2\n", "line 1: a cell is empty"),
        ("x;y\n1.234;2\n3;0,5\n", "line 3: `1.234` has a point and `0,5` a comma"),
        ("x,y,X\n1,2,3\n", "two columns are named x"),
        ("lon,lat\n1,2\n", "line 1: `lon`"),
        ("1,2o\n3,4\n", "line 1: `2o`"),
        ("x,y\n#DIV/0!,2\n3,4\n", "line 2: `#DIV/0!`"),
        ("#N/A,2\n3,4\n", "line 1: `#N/A"),
        ("1,2,3,4,5\n", "at most 4"),
    ] {
        folder.write("p.csv", contents);
        folder.refuses(&format!("{ECHO} --points p.csv -o out.csv"), cause);
    }
}

#[test]
fn wrong_arrays_are_refused() {
    let folder = Folder::new();
    let array = |dtype: &str, shape: &str| {
        let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}}}\n");
        [
            b"\x93NUMPY\x01\x00",
            &(header.len() as u16).to_le_bytes()[..],
            header.as_bytes(),
            &[0; 80],
        ]
        .concat()
    };
    for (contents, cause) in [
        (b"x,y\n1,2\n3,4\n".to_vec(), "not a readable NumPy array"),
        (array("<f8", "(2, 5)"), "(2, 5)"),
        (array("<f8", "(1, 2, 2)"), "(1, 2, 2)"),
        (array("<i8", "(2, 2)"), "float32 or float64"),
        (array("<f8", "(1000000000000, 2)"), "cut short"),
        (array("<f8", "(4294967296, 4294967296)"), "damaged"),
        (array("<f8", "(0xffffffffffffffff, 2)"), "damaged"),
        (array("<f8", &"(".repeat(9000)), "damaged"),
        (array("<f8", &"{".repeat(60)), "damaged"),
        (array("<M8[s]", "(2,)"), "float32 or float64"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{}".to_vec(), "damaged"),
    ] {
        folder.write("p.npy", contents);
        folder.refuses(&format!("{ECHO} --points p.npy -o out.npy"), cause);
    }
}
