//! Records that this program would not have written.

use crate::Folder;

#[test]
fn wrong_records_are_refused() {
    let folder = Folder::new();
    folder.ok("render -e x --size 10x10 --colormap gray --range 1,9 -o a.glb");
    let whole = folder.read("a.glb");
    // Each change keeps the length, so that the file around the record stays sound.
    for (old, new, cause) in [
        (r#""version":1"#, r#""version":2"#, "a later noisefield"),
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
