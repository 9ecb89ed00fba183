//! An isometric view of a box of blocks, whose near sides cut through the caves.

use std::error::Error;
use std::fs::File;

use crate::world::{AIR, World};

const SKY: [u8; 3] = [18, 22, 38];
const WATER: u8 = 1;
/// By the numbers of `world.noise`.
const COLORS: [[u8; 3]; 8] = [
    SKY,
    [52, 140, 205],
    [140, 138, 146],
    [134, 98, 66],
    [112, 180, 76],
    [234, 208, 146],
    [206, 112, 66],
    [244, 248, 255],
];

pub fn save(
    world: &World,
    low: [i64; 3],
    size: [i64; 3],
    name: &str,
) -> Result<(), Box<dyn Error>> {
    let [wide, tall, deep] = size;
    let (width, height) = (2 * (wide + deep), wide + deep + 2 * tall + 2);
    let mut pixels = vec![SKY; (width * height) as usize];
    let block = |x, y, z| {
        let is_inside = (0..wide).contains(&x) && y < tall && (0..deep).contains(&z);
        is_inside.then(|| world.block([low[0] + x, low[1] + y, low[2] + z])).flatten()
    };
    let is_air = |x, y, z| block(x, y, z).is_none_or(|block| block == AIR);

    // From back to front, so that near blocks paint over far ones.
    for y in 0..tall {
        for (z, x) in (0..deep).flat_map(|z| (0..wide).map(move |x| (z, x))) {
            let Some(kind) = block(x, y, z).filter(|&kind| kind != AIR) else { continue };
            let in_front = [(x + 1, y, z), (x, y + 1, z), (x, y, z + 1)];
            if !in_front.iter().any(|&(x, y, z)| is_air(x, y, z)) {
                continue;
            }
            let is_cut = x == wide - 1 || z == deep - 1;
            let is_sunlit = is_cut || (1..40).all(|up| is_air(x - up, y + up, z + up / 2));
            let sees_sky = in_front.iter().any(|&(x, y, z)| (y..tall).all(|y| is_air(x, y, z)));
            let shallows = match kind {
                WATER => (1..12).filter(|down| block(x, y - down, z) != Some(WATER)).count(),
                _ => 0,
            };
            let light = match (sees_sky, is_sunlit) {
                (false, _) => 0.3,
                (true, false) => 0.68,
                (true, true) => 1.0 + 0.03 * shallows as f32,
            };
            let corner = (x + z + 2 * (tall - 1 - y)) * width + 2 * (x - z + deep - 1);
            for (row, column) in (0..4).flat_map(|row| (0..4).map(move |column| (row, column))) {
                let face = if row < 2 { 1.0 } else { [0.8, 0.58][column as usize / 2] };
                pixels[(corner + row * width + column) as usize] =
                    COLORS[kind as usize].map(|level| (f32::from(level) * light * face) as u8);
            }
        }
    }

    let mut encoder = png::Encoder::new(File::create(name)?, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(pixels.as_flattened())?)
}
