use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;
use std::thread;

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
        "Survey of x and y, 2024\n\n\"x\", \"y\",,\n\"1.5\", \"-2\",,\n\n3, .25,,\n,,,\n,,,\n",
        "# made by a script\n1.5,-2\n# the second\n+3,0.25\n",
        "# 1e3,7\n1.5,-2\n3,0.25\n",
        "//Y,X\n2\n-2,1.5\n0.25,3\n",
        "Y (m),X[m]\n-2,1.5\n0.25,3\n",
        "Y (m) X (m)\n-2 1.5\n0.25 3\n",
        "# y,x,value\n-2,1.5,7\n0.25,3,8\n",
        "# y,x,value\n-2 1.5 7\n0.25 3 8\n",
        "# at 5 m\n# y x\n# 1,1\n-2,1.5\n0.25,3\n",
        "# y\n# z, y, x\n1.5,-2\n# hello, \"world\n3,0.25\n",
        "x y r g b\n1.5 -2 255 0 0\n3\t0.25 0 0 9\n",
        "2\n1.5 -2\n3 0.25\n",
        "2\ny,x\n-2,1.5\n0.25,3\n",
        "Plot of x by y\nSurvey of x, y\ny,x\n-2,1.5\n0.25,3\n",
        "color,x,y\n#ff0000,1.5,-2\n# a comment\n\"#00ff00\",3,0.25\n",
        "color x y\n#ff0000 1.5 -2\n#00ff00 3 0.25\n",
        "2024\n# color,y,x\n2\n#00f,-2,1.5\n#f00,0.25,3\n",
        "# y|x|name\n-2|1.5|a;b\n0.25|3|x\n",
        "# color,name,y,x\n#00f,\"two\nlines\",-2,1.5\n#f00,x,0.25,3\n",
        "#,y,x\n1,-2,1.5\n2,0.25,3\n",
        "x,y,\"a;b\"\n1.5,-2,\"two \"\"\r\n4,5\n lines\"\n3,0.25,5\" nail\n",
        "x,y,of\n1.5,-2,mean\n3,0.25,total\n",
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
    let outcome = Outcome::of(folder.command("sample -e 'vec(x, t)' --points -").stdin(input));
    assert_eq!(outcome.out, "2.0,1.0\n");
    assert!(outcome.err.contains("`zz`"), "{}", outcome.err);
}

#[test]
fn a_header_needs_only_the_coordinates_that_the_recipe_uses() {
    let folder = Folder::new();
    folder.write("p.csv", "Easting,Northing,Z,T (°C),t\n1,2,3,4,5\n");
    assert_eq!(folder.ok("sample -e 'vec(z, t)' --points p.csv").out, "3.0,5.0\n");
    folder.write("p.csv", "x,y,z,year\n1,2,3,4\n");
    assert_eq!(folder.ok(&format!("{ECHO} --points p.csv --time 9")).out, "1.0,2.0,3.0,9.0\n");
}

#[test]
fn long_files_keep_their_order() {
    const COUNT: usize = 300_000;
    let folder = Folder::new();
    let array = |order: &str, values: Vec<usize>| {
        let header =
            format!("{{'descr': '<f4', 'fortran_order': {order}, 'shape': ({COUNT}, 2)}}\n");
        let data: Vec<_> = values.iter().flat_map(|&value| (value as f32).to_le_bytes()).collect();
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &data].concat()
    };
    let rows = || (0..COUNT).map(|row| [row, row % 7]);
    folder.write("c.npy", array("False", rows().flatten().collect()));
    folder.write("f.npy", array("True", (0..COUNT).chain(rows().map(|row| row[1])).collect()));
    folder.write("p.csv", rows().map(|[x, y]| format!("{x},{y}\r\n")).collect::<String>());
    for name in ["c.npy", "f.npy", "p.csv"] {
        folder.ok(&format!("sample -e '8 * x + y' --points {name} -o out.npy"));
        let bytes = folder.read("out.npy");
        let file = npyz::NpyFile::new(&bytes[..]).unwrap();
        assert_eq!((file.shape(), bytes.len()), (&[COUNT as u64][..], 128 + 4 * COUNT));
        let values = file.into_vec::<f32>().unwrap();
        assert!(values.into_iter().eq(rows().map(|[x, y]| (8 * x + y) as f32)), "{name}");
    }
}

#[test]
fn values_come_out_before_the_points_end() {
    let folder = Folder::new();
    let mut command = folder.command("sample -e x --points -");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // Without streaming, this ends at its limit before anything is printed.
    let writer =
        thread::spawn(move || (0..2000).any(|_| input.write_all(&b"7\n".repeat(1000)).is_err()));
    let mut first = [0; 4];
    child.stdout.take().unwrap().read_exact(&mut first).unwrap();
    assert!(child.wait().unwrap().success() && writer.join().unwrap() && first == *b"7.0\n");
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
        ("lon,lat\n1,2\n", "line 1: `lon`, `lat` are not numbers"),
        ("Easting,Northing,Z\n1,2,3\n", "`Easting`, `Northing` may be meant"),
        ("# Easting Northing Z\n1 2 3\n", "line 1: the recipe uses x and y"),
        ("# id,Easting,Northing\n7,1,2\n", "line 1: the header `id`, `Easting`, `Northing`"),
        ("# a survey of ours\n# Northing,Easting\n1 2\n", "line 2: the header `Northing`"),
        ("# y_m x_m\n1 2\n", "`y_m`, `x_m`"),
        ("//pos_y,pos_x\n1\n1,2\n", "`pos_y`, `pos_x`"),
        ("x,y,elevation\n1,2,3\n", "`elevation`"),
        ("x,y,z,time\n1,2,3,4\n", "--time"),
        ("x,y\n1,2\n,\n3,4\n", "line 3: this row has only empty cells"),
        ("x\ty\n\t\n3\t4\n", "line 2: this row has only empty cells"),
        ("x\n1\n\"\"\n3\n", "line 3: this row has only empty cells"),
        ("x,y,note\n1,2,\"a\n3,4,b\n", "line 2: a quote is never closed"),
        ("x,y,note\n1,2,\"a\n3,4,b\n5,6,\"c\"\n", "line 2: a quote is never closed"),
        ("x,y,note\n1,2,\"a\nb\"\n3,oops\n", "line 4: `oops`"),
        ("name,x,y\na,1,2\nTotal:,1,2\nb,3,4\n", "line 3: a `Total:` row"),
        ("x,y,name\n1,2,a\n1,2,SUM\n", "line 3: a `SUM` row"),
        ("x,y\n1,2\nTotal,2\n", "line 3"),
        ("name,x,y\n#f00,oops,2\nb,3,4\n", "line 2: `oops`"),
        ("name,x,y\n# a,1,2\nb,3,4\n", "line 2: this may be a comment or a row"),
        ("x,y\nm,m\n1,2\n", "line 2: `m`"),
        ("x,y\n7\n1,2\n", "line 2: `7` is neither"),
        ("3\n1 2\n3 4\n", "the count of the 2 points"),
        ("id x y r\n1 2 3 4\n1 2 3\n", "line 3: expected 4 values"),
        ("a,b\n1,2\nx,y\n3,4\n", "line 1"),
        (&"1".repeat(2 << 20), "line 1: it passes the limit"),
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
