//! The record in a picture or mesh: it is refused, or its settings plan or are refused in every
//! format, and a small plan runs.

use std::fs;

use noisefield_bake::{Bake, Format, Implied, Runner, Settings, recall};

const OUTPUTS: [&str; 6] = ["png", "exr", "ktx2", "glb", "npy", "r16"];

pub fn check(bytes: &[u8]) -> bool {
    let (extension, file) = match bytes.first() {
        Some(0x89) => ("png", bytes.to_vec()),
        Some(0x76) => ("exr", bytes.to_vec()),
        Some(0xab) => ("ktx2", bytes.to_vec()),
        Some(b'{') => ("glb", glb_around(bytes)),
        _ => ("glb", bytes.to_vec()),
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in").with_extension(extension);
    fs::write(&path, file).unwrap();
    let Ok(settings) = recall(&path) else { return false };

    let choice = bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>();
    let output = folder.path().join("out").with_extension(OUTPUTS[choice % OUTPUTS.len()]);
    let is_small = is_small(&settings);
    if let Ok(bake) = Bake::again(settings, Format::of(&path).unwrap(), |_| {}, &output)
        && is_small
        && bake.field().cost() < 500
    {
        _ = bake.run(&Runner { threads: 1, ..Runner::default() });
    }
    true
}

/// A bare record may change its length, which a container's length fields would seldom survive.
fn glb_around(record: &[u8]) -> Vec<u8> {
    let json = [br#"{"asset":{"extras":{"noisefield":"#, record, b"}}}"].concat();
    [b"glTF\x02\0\0\0\0\0\0\0", &(json.len() as u32).to_le_bytes()[..], b"JSON", &json].concat()
}

fn is_small(Settings { area, look, series, implied, .. }: &Settings) -> bool {
    let frames = series.frames.unwrap_or(if series.duration.is_some() { usize::MAX } else { 1 });
    let is_given = !implied.iter().flatten().any(|&setting| setting == Implied::Size);
    let sides = area.size.clone().filter(|_| is_given).unwrap_or(vec![usize::MAX]);
    let counts = sides.into_iter().chain(series.tile_counts()).chain(look.samples);
    counts.fold(frames, usize::saturating_mul) <= 256
}
