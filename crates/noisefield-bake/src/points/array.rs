//! Points in a `.npy` file.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use noisefield_images::{LONGEST_START, screen_header};
use npyz::{NpyFile, NpyHeader, NpyReader, Order};

use super::Point;

const TYPES: &str = "points are float32 or float64, as .astype(float) makes them";

/// How many rows are read at once.
const ROWS: u64 = 1 << 16;

/// Hands each point to `take`, until that refuses.
pub fn read(
    mut input: impl Read + Seek,
    unset: Point,
    take: impl FnMut(Point) -> Result<(), String>,
) -> Result<(), String> {
    let mut start = Vec::new();
    let most = LONGEST_START as u64;
    input.by_ref().take(most).read_to_end(&mut start).map_err(|error| error.to_string())?;
    screen_header(&start, TYPES)?;
    let mut rest = &start[..];
    let header = NpyHeader::from_reader(&mut rest)
        .map_err(|error| format!("not a readable NumPy array: {error}"))?;
    let shape = match *header.shape() {
        [count] => (count, 1),
        [count, columns @ 1..=4] => (count, columns as usize),
        ref shape => {
            let sides: Vec<_> = shape.iter().map(u64::to_string).collect();
            return Err(format!(
                "its shape is ({}), and points need (n, 1 to 4)",
                sides.join(", ")
            ));
        }
    };
    let mut length_of_data = || -> io::Result<u64> {
        let data = (start.len() - rest.len()) as u64;
        let length = input.seek(SeekFrom::End(0))?;
        Ok(length.saturating_sub(input.seek(SeekFrom::Start(data))?))
    };
    let bytes =
        length_of_data().map_err(|error| format!("an array must be a plain file: {error}"))?;
    let size = header.dtype().num_bytes().unwrap_or(0).max(1);
    if bytes / (size as u64) / (shape.1 as u64) < shape.0 {
        return Err(format!("it is cut short: its header promises {} points", shape.0));
    }
    let (order, dtype) = (header.order(), header.dtype().descr());
    match NpyFile::with_header(header, BufReader::new(input)).try_data::<f64>() {
        Ok(doubles) => read_rows(doubles, shape, order, unset, take),
        Err(file) => {
            let singles =
                file.data::<f32>().map_err(|_| format!("its type is {dtype}; {TYPES}"))?;
            read_rows(singles, shape, order, unset, take)
        }
    }
}

fn read_rows<T: npyz::Deserialize + Into<f64>>(
    mut values: NpyReader<T, impl Read + Seek>,
    (count, columns): (u64, usize),
    order: Order,
    unset: Point,
    mut take: impl FnMut(Point) -> Result<(), String>,
) -> Result<(), String> {
    for first in (0..count).step_by(ROWS as usize) {
        let rows = ROWS.min(count - first) as usize;
        let mut points = vec![unset; rows];
        let mut fill = || -> io::Result<()> {
            for index in 0..rows * columns {
                let (row, axis) = match order {
                    Order::C => (index / columns, index % columns),
                    Order::Fortran => (index % rows, index / rows),
                };
                if order == Order::Fortran && row == 0 {
                    values.seek_to(axis as u64 * count + first)?;
                }
                points[row][axis] = values.next().expect("the shape counts the values")?.into();
            }
            Ok(())
        };
        fill().map_err(|error| error.to_string())?;
        points.into_iter().try_for_each(&mut take)?;
    }
    Ok(())
}
