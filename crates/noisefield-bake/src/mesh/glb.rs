//! Binary glTF, streamed. The JSON comes first but needs the counts and bounds, so room is kept
//! for it; triangles wait in a nameless file until the last vertex is written.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::{Patch, Vector};
use crate::error::{Result, refuse};
use crate::record::{Found, KEY, MAX_BYTES};
use crate::tally::Tally;

/// The file's header, and the header of its JSON chunk.
const HEAD_BYTES: usize = 20;
/// More than the counts and bounds can add to the JSON of an empty mesh.
const NUMBERS_BYTES: usize = 512;
const TRIANGLE_BYTES: u64 = 12;

// OpenGL's names for these, which glTF keeps.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// What a vertex has besides its position and normal.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub uv: bool,
    pub color: bool,
}

impl Layout {
    /// Each attribute's name and number of floats.
    fn attributes(self) -> impl Iterator<Item = (&'static str, usize)> {
        let optional = [self.uv.then_some(("TEXCOORD_0", 2)), self.color.then_some(("COLOR_0", 3))];
        [("POSITION", 3), ("NORMAL", 3)].into_iter().chain(optional.into_iter().flatten())
    }

    fn vertex_bytes(self) -> u64 {
        self.attributes().map(|(_, floats)| 4 * floats as u64).sum()
    }

    /// Refuses a mesh too large for the format's 32-bit lengths.
    pub fn check(self, vertices: u64, triangles: u64) -> Result<()> {
        if vertices * self.vertex_bytes() + triangles * TRIANGLE_BYTES
            > u64::from(u32::MAX - MAX_BYTES)
        {
            return refuse(format!(
                "a .glb file holds at most 4 GiB, too little for {vertices} vertices; lower --size"
            ));
        }
        Ok(())
    }
}

pub(crate) trait Output: Write + Seek {}
impl<T: Write + Seek> Output for T {}

pub(crate) struct Glb<'a> {
    out: &'a mut dyn Output,
    tally: &'a mut Tally,
    waiting: BufWriter<File>,
    layout: Layout,
    anchor: Vector,
    record: Option<Value>,
    json_room: usize,
    vertices: u64,
    triangles: u64,
    least: [f32; 3],
    most: [f32; 3],
}

impl<'a> Glb<'a> {
    /// The triangles wait in `folder`, since a system's temporary folder is often held in memory.
    pub fn begin(
        out: &'a mut dyn Output,
        tally: &'a mut Tally,
        folder: &Path,
        layout: Layout,
        anchor: Vector,
        record: Option<Value>,
    ) -> Result<Self> {
        let waiting = BufWriter::new(tempfile::tempfile_in(folder)?);
        let (least, most) = ([f32::INFINITY; 3], [f32::NEG_INFINITY; 3]);
        let mut glb = Self {
            out,
            tally,
            waiting,
            layout,
            anchor,
            record,
            json_room: 0,
            vertices: 0,
            triangles: 0,
            least,
            most,
        };
        glb.json_room = (glb.json().len() + NUMBERS_BYTES).next_multiple_of(4);
        glb.out.seek(SeekFrom::Start((HEAD_BYTES + glb.json_room + 8) as u64))?;
        Ok(glb)
    }

    /// The index that the next vertex will have.
    pub fn next_index(&self) -> u32 {
        self.vertices as u32
    }

    pub fn add(&mut self, patch: Patch) -> Result<()> {
        self.tally.add(&patch.tally);
        self.vertices += patch.vertices.len() as u64;
        self.triangles += patch.triangles.len() as u64;
        self.layout.check(self.vertices, self.triangles)?;
        let mut floats = Vec::new();
        for vertex in &patch.vertices {
            if !vertex.position.iter().all(|part| part.is_finite()) {
                return refuse("the mesh lies beyond the reach of glTF's 32-bit positions");
            }
            self.least = [0, 1, 2].map(|axis| self.least[axis].min(vertex.position[axis]));
            self.most = [0, 1, 2].map(|axis| self.most[axis].max(vertex.position[axis]));
            floats.extend([vertex.position, vertex.normal].as_flattened());
            floats.extend(vertex.uv.iter().filter(|_| self.layout.uv));
            floats.extend(vertex.color.iter().filter(|_| self.layout.color));
        }
        self.out.write_all(&crate::picture::npy::encode(&floats))?;
        let indices: Vec<_> =
            patch.triangles.as_flattened().iter().map(|index| index.to_le_bytes()).collect();
        Ok(self.waiting.write_all(indices.as_flattened())?)
    }

    /// Gives the number of triangles. With none, the file is a scene without a mesh.
    pub fn finish(mut self) -> Result<u64> {
        if self.triangles == 0 {
            return self.finish_empty().map(|()| 0);
        }
        self.waiting.rewind()?;
        io::copy(self.waiting.get_mut(), &mut self.out)?;
        let mut json = self.json().into_bytes();
        json.resize(self.json_room, b' ');
        let data_bytes =
            self.vertices * self.layout.vertex_bytes() + self.triangles * TRIANGLE_BYTES;
        write_head(self.out, &json, 8 + data_bytes)?;
        self.out.write_all([word(data_bytes), *b"BIN\0"].as_flattened())?;
        Ok(self.triangles)
    }

    /// glTF has no mesh without triangles, and no buffer without bytes.
    fn finish_empty(self) -> Result<()> {
        let mut document: Value = serde_json::from_str(&self.json()).expect("it is JSON");
        let kept = ["asset", "scene", "scenes"].map(|key| (key.into(), document[key].take()));
        let mut document = Value::Object(kept.into_iter().collect());
        document["nodes"] = json!([{ "name": "field" }]);
        // Vertices that lost their triangles to a NaN may have been written, and are covered up.
        let end = self.out.stream_position()? as usize;
        let mut json = document.to_string().into_bytes();
        json.resize(end.saturating_sub(HEAD_BYTES).max(json.len()).next_multiple_of(4), b' ');
        write_head(self.out, &json, 0)
    }

    fn json(&self) -> String {
        let (mut accessors, mut attributes, mut offset) = (Vec::new(), json!({}), 0);
        for (name, floats) in self.layout.attributes() {
            attributes[name] = json!(accessors.len());
            accessors.push(json!({
                "bufferView": 0, "byteOffset": offset, "componentType": FLOAT,
                "count": self.vertices, "type": format!("VEC{floats}"),
            }));
            offset += 4 * floats;
        }
        accessors[0]["min"] = json!(self.least);
        accessors[0]["max"] = json!(self.most);
        let primitive =
            json!({ "attributes": attributes, "indices": accessors.len(), "material": 0 });
        accessors.push(json!({
            "bufferView": 1, "componentType": UNSIGNED_INT, "count": 3 * self.triangles, "type": "SCALAR",
        }));
        let (vertex_bytes, index_bytes) =
            (self.vertices * offset as u64, self.triangles * TRIANGLE_BYTES);
        let gray = if self.layout.color { 1.0 } else { 0.6 };
        let mut asset = json!({
            "version": "2.0", "generator": concat!("noisefield ", env!("CARGO_PKG_VERSION")),
        });
        if let Some(record) = &self.record {
            asset["extras"] = json!({ KEY: record });
        }
        json!({
            "asset": asset,
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "field", "mesh": 0, "translation": self.anchor }],
            "meshes": [{ "name": "field", "primitives": [primitive] }],
            // The default material is bare metal, which looks black in most scenes.
            "materials": [{ "pbrMetallicRoughness": {
                "baseColorFactor": [gray, gray, gray, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.9,
            } }],
            "accessors": accessors,
            "bufferViews": [
                { "buffer": 0, "byteLength": vertex_bytes, "byteStride": offset, "target": ARRAY_BUFFER },
                { "buffer": 0, "byteOffset": vertex_bytes, "byteLength": index_bytes, "target": ELEMENT_ARRAY_BUFFER },
            ],
            "buffers": [{ "byteLength": vertex_bytes + index_bytes }],
        })
        .to_string()
    }
}

fn word(number: u64) -> [u8; 4] {
    (number as u32).to_le_bytes()
}

/// Writes the file's header and its JSON, which `later_bytes` follow.
fn write_head(out: &mut dyn Output, json: &[u8], later_bytes: u64) -> Result<()> {
    let total = (HEAD_BYTES + json.len()) as u64 + later_bytes;
    out.rewind()?;
    out.write_all(
        [*b"glTF", word(2), word(total), word(json.len() as u64), *b"JSON"].as_flattened(),
    )?;
    Ok(out.write_all(json)?)
}

pub(crate) fn find_record(mut file: BufReader<File>) -> Found {
    let mut head = [[0; 4]; HEAD_BYTES / 4];
    file.read_exact(head.as_flattened_mut())?;
    let [magic, _, _, length, _] = head;
    if magic != *b"glTF" {
        return Err("it does not start as one".into());
    }
    let json: Value =
        serde_json::from_reader(file.take(u32::from_le_bytes(length).min(MAX_BYTES).into()))?;
    Ok(json["asset"]["extras"].get(KEY).map(|record| record.to_string().into_bytes()))
}
