//! What a file's record holds, and records that this program would not have written.

use crate::Folder;

const PRIVATE: &str = "# remark_one
param k = 1
param hidden_knob = 2
hidden_stage = hidden_knob * value(x, y)
height = perlin(k * x,  # remark_two
    y)
paint = rgb(0.5, 0.5 + 0.4 * height, 0.2)
hidden_output = paint * 0.9";

const FORMATS: [&str; 4] = ["png", "exr", "ktx2", "glb"];

impl Folder {
    pub fn holds(&self, name: &str, text: &str) -> bool {
        self.read(name).windows(text.len()).any(|bytes| bytes == text.as_bytes())
    }

    fn with_private_recipe() -> Self {
        let folder = Self::new();
        folder.write("hidden_path.noise", PRIVATE);
        folder
    }
}

#[test]
fn a_record_holds_only_what_repeats_the_bake() {
    let folder = Folder::with_private_recipe();
    let bakes = FORMATS.map(|format| ("--stage height", format)).into_iter();
    for (options, format) in bakes.chain([("--view normal", "png"), ("--color paint", "glb")]) {
        let (old, new) = (format!("a.{format}"), format!("b.{format}"));
        let render = "render hidden_path.noise --size 8 --extent 1 --set k=2 --set hidden_knob=3";
        let err = folder.ok(&format!("{render} {options} -o {old}")).err;
        assert!(err.lines().last().unwrap().contains("recipe stored"), "{err}");
        assert!(
            folder.holds(&old, "perlin")
                && !folder.holds(&old, "hidden")
                && !folder.holds(&old, "remark")
        );
        folder.ok(&format!("render {old} -o {new}"));
        assert!(folder.read(&old) == folder.read(&new), "{options} {format}");
        for line in [
            format!("render {new} --stage hidden_stage -o c.png"),
            format!("render {new} --color hidden_output -o c.glb"),
            format!("render {new} --set hidden_knob=1 -o c.png"),
            format!("sample {new} --stage hidden_stage --at 0"),
            format!("inspect {new} --stage hidden_stage"),
            format!("shader {new} --stage hidden_stage --lang wgsl"),
        ] {
            folder.refuses(&line, "--record full");
        }
    }
}

#[test]
fn a_record_may_be_full_or_left_out() {
    let folder = Folder::with_private_recipe();
    for format in FORMATS {
        let [full, none, again] = ["full", "none", "again"].map(|stem| format!("{stem}.{format}"));
        let render = "render hidden_path.noise --size 8 --extent 1 --stage height";
        assert!(
            folder.ok(&format!("{render} --record full -o {full}")).err.contains("whole recipe")
        );
        assert_eq!(folder.record(&full).unwrap()["recipe"], PRIVATE);
        folder.ok(&format!("render {full} --stage hidden_stage -o {again}"));
        assert!(!folder.holds(&again, "remark"), "each bake asks for a full record anew");

        assert_eq!(folder.ok(&format!("{render} --record none -o {none}")).err, "");
        assert!(folder.record(&none).is_none() && !folder.holds(&none, "perlin"));
        assert_eq!(folder.decode(&none).values, folder.decode(&full).values);
        folder.refuses(&format!("render {none} -o {again}"), "--record none");
    }
}

#[test]
fn a_preset_is_kept_whole() {
    let folder = Folder::new();
    folder.ok("render --preset terrain --stage land --size 8 -o a.png");
    let whole = noisefield::preset("terrain").unwrap().recipe;
    assert_eq!(folder.record("a.png").unwrap()["recipe"], whole);
    folder.ok("render a.png --stage color -o b.png");
}

#[test]
fn wrong_records_are_refused() {
    let folder = Folder::new();
    folder.ok("render -e x --size 10x10 --colormap gray --range 1,9 -o a.glb");
    let whole = folder.read("a.glb");
    // Each change keeps the length, so that the file around the record stays sound.
    for (old, new, cause) in [
        (r#""version":1"#, r#""version":9"#, "a later noisefield"),
        (r#""version":1"#, r#""varsion":1"#, "names no version"),
        (r#""size":[10,10]"#, r#""size":[10000]"#, "two or three sides"),
        ("[1.0,9.0]", "[9.0,1.0]", "a range goes from"),
        ("[1.0,9.0]", "[1,9e300]", "a range goes from"),
        (r#""seed":0"#, r#""seed":"#, "not a readable"),
    ] {
        let place = whole.windows(old.len()).position(|bytes| bytes == old.as_bytes()).expect(old);
        let mut changed = whole.clone();
        changed
            .splice(place..place + old.len(), format!("{new:width$}", width = old.len()).bytes());
        folder.write("b.glb", changed);
        folder.refuses("render b.glb -o new.png", cause);
    }
}
