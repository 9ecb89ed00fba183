//! Bare numbers: `.npy`, and `.r16` or `.raw`.

use std::io::{Read, Seek};

use npyz::{NpyFile, Order};

use crate::pixels::{Input, Limit, Pixels, Result, Sample, damaged};

const TYPES: &str = "an image holds float32, float64, bool, or whole numbers other than uint64";

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;

/// The most bytes of a `.npy` file that come before its numbers.
pub const LONGEST_START: usize = 12 + LONGEST_HEADER;

/// Refuses the headers that `npyz` would choke on: it reserves whatever length is claimed, takes
/// exponential time over nested brackets, and multiplies the sides unchecked. `types` says which are wanted.
pub fn screen_header(bytes: &[u8], types: &str) -> std::result::Result<(), String> {
    /// A product of sides with so many digits in all fits 64 bits.
    const MOST_DIGITS: usize = 19;
    let (length, rest) = match bytes.strip_prefix(b"\x93NUMPY") {
        Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
        Some(&[_, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return Err("not a readable NumPy array: it does not start as one".into()),
    };
    let damaged = || "not a readable NumPy array: its header is damaged".to_owned();
    let header = rest.get(..length as usize).filter(|header| header.len() <= LONGEST_HEADER);
    let header = String::from_utf8_lossy(header.ok_or_else(damaged)?);
    if header.contains('[') {
        return Err(format!("its type has fields or units; {types}"));
    }
    let shape = header.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    let is_plain = |shape: &str| {
        shape.chars().all(|c| c.is_ascii_digit() || ", ".contains(c))
            && shape.matches(|c: char| c.is_ascii_digit()).count() <= MOST_DIGITS
    };
    let is_flat = header.matches(['{', '(']).count() == 2;
    if is_flat && shape.is_some_and(|(shape, _)| is_plain(shape)) { Ok(()) } else { Err(damaged()) }
}

pub(crate) fn npy(mut input: Input, length: u64, limit: Limit) -> Result<Pixels> {
    let mut start = Vec::new();
    input.by_ref().take(LONGEST_START as u64).read_to_end(&mut start)?;
    screen_header(&start, TYPES)?;
    input.rewind()?;
    let file = NpyFile::new(input).map_err(damaged)?;
    let [height, width, channels] = match *file.shape() {
        [height, width] => [height, width, 1],
        [height, width, channels @ 1..=4] => [height, width, channels],
        ref shape => {
            return Err(format!("its shape is {shape:?}, and not [y, x] or [y, x, 1 to 4]").into());
        }
    }
    .map(|side| side as usize);
    limit([width, height])?;
    let dtype = file.dtype();
    if length / (dtype.num_bytes().unwrap_or(1).max(1) as u64) < file.len() {
        return Err("it is cut short".into());
    }
    let strides = match file.order() {
        Order::C => [channels, width * channels, 1],
        Order::Fortran => [height, 1, height * width],
    };
    fn read<T: Sample + npyz::Deserialize>(
        file: NpyFile<Input>,
    ) -> Result<Box<dyn Fn(usize) -> f32>> {
        Ok(Sample::reader(file.into_vec::<T>().map_err(damaged)?))
    }
    let samples = match dtype.descr().trim_matches(['\'', '<', '>', '|']) {
        "b1" => read::<bool>(file),
        "u1" => read::<u8>(file),
        "u2" => read::<u16>(file),
        "u4" => read::<u32>(file),
        "i1" => read::<i8>(file),
        "i2" => read::<i16>(file),
        "i4" => read::<i32>(file),
        "i8" => read::<i64>(file),
        "f4" => read::<f32>(file),
        "f8" => read::<f64>(file),
        other => Err(format!("its type is {other}; {TYPES}").into()),
    }?;
    Ok(Pixels {
        strides,
        is_top_first: false,
        ..Pixels::picture([width, height], channels, samples)
    })
}

impl Sample for bool {
    fn level(self) -> f32 {
        self.into()
    }
}

/// 16-bit little-endian levels, as terrain tools exchange them.
pub(crate) fn raw(mut input: Input, length: u64, limit: Limit) -> Result<Pixels> {
    let side = (length / 2).isqrt();
    if 2 * side * side != length {
        return Err(format!(
            "its {length} bytes are no square of 16-bit heights; is it cut short?"
        )
        .into());
    }
    limit([side as usize; 2])?;
    let mut bytes = vec![0; length as usize];
    input.read_exact(&mut bytes)?;
    let samples = move |index: usize| u16::from_le_bytes(bytes.as_chunks().0[index]).level();
    Ok(Pixels::picture([side as usize; 2], 1, Box::new(samples)))
}
