//! Points in a `.npy` file.

use npyz::{NpyFile, NpyHeader, Order};

use super::Point;

const TYPES: &str = "points are float32 or float64, as .astype(float) makes them";

/// Refuses the headers that `npyz` would choke on: it reserves whatever length is claimed, takes
/// exponential time over nested brackets, and multiplies the sides unchecked.
fn screen_header(bytes: &[u8]) -> Result<(), String> {
    /// NumPy's own limit.
    const LONGEST: usize = 10_000;
    /// A product of sides with so many digits in all fits 64 bits.
    const MOST_DIGITS: usize = 19;
    let (length, rest) = match bytes.strip_prefix(b"\x93NUMPY") {
        Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
        Some(&[_, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return Err("not a readable NumPy array: it does not start as one".into()),
    };
    let damaged = || "not a readable NumPy array: its header is damaged".to_owned();
    let header = rest.get(..length as usize).filter(|header| header.len() <= LONGEST);
    let header = String::from_utf8_lossy(header.ok_or_else(damaged)?);
    if header.contains('[') {
        return Err(format!("its type has fields or units; {TYPES}"));
    }
    let shape = header.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    let is_plain = |shape: &str| {
        shape.chars().all(|c| c.is_ascii_digit() || ", ".contains(c))
            && shape.matches(|c: char| c.is_ascii_digit()).count() <= MOST_DIGITS
    };
    let is_flat = header.matches(['{', '(']).count() == 2;
    if is_flat && shape.is_some_and(|(shape, _)| is_plain(shape)) { Ok(()) } else { Err(damaged()) }
}

pub(super) fn parse(mut bytes: &[u8], unset: Point) -> Result<Vec<Point>, String> {
    screen_header(bytes)?;
    let header = NpyHeader::from_reader(&mut bytes)
        .map_err(|error| format!("not a readable NumPy array: {error}"))?;
    let (count, columns) = match *header.shape() {
        [count] => (count as usize, 1),
        [count, columns @ 1..=4] => (count as usize, columns as usize),
        ref shape => {
            let sides: Vec<_> = shape.iter().map(u64::to_string).collect();
            return Err(format!(
                "its shape is ({}), and points need (n, 1 to 4)",
                sides.join(", ")
            ));
        }
    };
    // Checked first, since the reader reserves whatever room the header claims.
    if header.dtype().num_bytes().is_some_and(|size| bytes.len() / size.max(1) / columns < count) {
        return Err(format!("it is cut short: its header promises {count} points"));
    }
    let (order, dtype) = (header.order(), header.dtype().descr());
    let values: Result<Vec<f64>, _> = match NpyFile::with_header(header, bytes).try_data::<f64>() {
        Ok(doubles) => doubles.collect(),
        Err(file) => {
            let singles =
                file.data::<f32>().map_err(|_| format!("its type is {dtype}; {TYPES}"))?;
            singles.map(|value| value.map(f64::from)).collect()
        }
    };
    let values = values.map_err(|error| error.to_string())?;
    let (row_stride, column_stride) = if order == Order::C { (columns, 1) } else { (1, count) };
    let point = |row: usize| {
        std::array::from_fn(|axis| {
            if axis < columns {
                values[row * row_stride + axis * column_stride]
            } else {
                unset[axis]
            }
        })
    };
    Ok((0..count).map(point).collect())
}
