//! Reads baked files back, with none of the code that wrote them.

use std::io::Cursor;

use exr::prelude::{ReadChannels, ReadLayers};
use serde_json::Value;

/// A file's values in its own order, with levels as shares of the highest.
#[derive(Default)]
pub struct Decoded {
    pub values: Vec<f64>,
    pub channels: usize,
    /// The distance between two levels, or 0 for floats.
    pub level: f64,
    pub is_color: bool,
}

impl Decoded {
    pub fn channel(&self, channel: usize) -> impl Iterator<Item = f64> + Clone {
        self.values.iter().copied().skip(channel).step_by(self.channels)
    }

    pub fn mean(&self) -> f64 {
        self.values.iter().sum::<f64>() / self.values.len() as f64
    }

    fn of_bytes(bytes: &[u8], size: usize, channels: usize, order: fn([u8; 2]) -> u16) -> Self {
        let level = [1.0 / 255.0, 1.0 / 65535.0, 0.0][size / 2];
        let values = bytes.chunks(size).map(|value| match *value {
            [byte] => f64::from(byte) * level,
            [a, b] => f64::from(order([a, b])) * level,
            _ => f32::from_le_bytes(value.try_into().unwrap()).into(),
        });
        Self { values: values.collect(), channels, level, is_color: false }
    }
}

impl crate::Folder {
    /// All frames of an animation, the first level of a texture, or the positions of a mesh.
    #[track_caller]
    pub fn decode(&self, name: &str) -> Decoded {
        let file = self.read(name);
        match name.rsplit_once('.').unwrap().1 {
            "png" => png(&file),
            "exr" => exr(&file),
            "ktx2" => ktx(&file),
            "glb" => glb(&file),
            "npy" => npy(&file),
            _ => Decoded::of_bytes(&file, 2, 1, u16::from_le_bytes),
        }
    }

    /// Every format holds its record as plain text.
    pub fn record(&self, name: &str) -> Option<Value> {
        let file = self.read(name);
        let start = file.windows(8).position(|bytes| bytes == br#"{"area":"#)?;
        serde_json::Deserializer::from_slice(&file[start..]).into_iter().next()?.ok()
    }

    /// The values of black and white that a picture's record gives for all its channels.
    #[track_caller]
    pub fn levels(&self, name: &str) -> (f64, f64) {
        serde_json::from_value(self.record(name).unwrap()["levels"].take()).unwrap()
    }
}

fn png(file: &[u8]) -> Decoded {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let frames = reader.info().animation_control.map_or(1, |animation| animation.num_frames);
    let frame = reader.output_buffer_size().unwrap();
    let mut bytes = vec![0; frames as usize * frame];
    for frame in bytes.chunks_mut(frame) {
        reader.next_frame(frame).unwrap();
    }
    let info = reader.info();
    let (size, channels) = (info.bit_depth as usize / 8, info.color_type.samples());
    let decoded = Decoded::of_bytes(&bytes, size, channels, u16::from_be_bytes);
    Decoded { is_color: info.srgb.is_some(), ..decoded }
}

fn exr(file: &[u8]) -> Decoded {
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let reader = reader.first_valid_layer().all_attributes().non_parallel();
    let image = reader.from_buffered(Cursor::new(file)).unwrap();
    let (planes, pixels) = (&image.layer_data.channel_data.list, image.layer_data.size.area());
    let values = (0..pixels).flat_map(|at| {
        planes.iter().rev().map(move |plane| plane.sample_data.value_by_flat_index(at).to_f32())
    });
    let is_color = file.windows(16).any(|bytes| bytes == b"lin_rec709_scene");
    Decoded {
        values: values.map(f64::from).collect(),
        channels: planes.len(),
        level: 0.0,
        is_color,
    }
}

fn word(file: &[u8], at: usize) -> usize {
    u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize
}

fn ktx(file: &[u8]) -> Decoded {
    const SRGB: u8 = 2;
    let [size, width, height, depth, faces] = [16, 20, 24, 28, 36].map(|at| word(file, at));
    let texels = &file[word(file, 80)..][..word(file, 88)];
    let channels = texels.len() / (size * width * height * depth.max(1) * faces);
    let decoded = Decoded::of_bytes(texels, size, channels, u16::from_le_bytes);
    Decoded { is_color: file[word(file, 48) + 14] == SRGB, ..decoded }
}

fn glb(file: &[u8]) -> Decoded {
    let (json, data) = file[20..].split_at(word(file, 12));
    let json: Value = serde_json::from_slice(json).unwrap();
    let view = |key: &str| json["bufferViews"][0][key].as_u64().unwrap() as usize;
    let vertices = data[8..][..view("byteLength")].chunks(view("byteStride"));
    let positions: Vec<u8> = vertices.flat_map(|vertex| &vertex[..12]).copied().collect();
    Decoded::of_bytes(&positions, 4, 3, u16::from_le_bytes)
}

/// Its channels are not told apart.
fn npy(file: &[u8]) -> Decoded {
    let values: Vec<f32> = npyz::NpyFile::new(file).unwrap().into_vec().unwrap();
    Decoded {
        values: values.into_iter().map(f64::from).collect(),
        channels: 1,
        ..Decoded::default()
    }
}
