//! A stream of text as numbered lines, with a look at the first ones.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::points::problems::at_line;

/// The most bytes in a row, which bounds the memory that a wrong file takes.
pub(super) const LONGEST_ROW: usize = 1 << 20;

/// How far down a header is looked for.
const MOST_PEEKED_LINES: usize = 1000;
const MOST_PEEKED_BYTES: usize = 4 * LONGEST_ROW;

#[derive(Default)]
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

pub(super) struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    peeked: VecDeque<Line>,
    count: usize,
    /// Whether the last line ended in `\r`, so that a `\n` would belong to it.
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(input);
        let reader = BufReader::with_capacity(1 << 16, decoder);
        Self { reader, peeked: VecDeque::new(), count: 0, after_return: false }
    }

    /// The first lines, which [`Self::next`] will give again.
    pub fn peek(&mut self) -> Result<&[Line], String> {
        let mut bytes = 0;
        while self.peeked.len() < MOST_PEEKED_LINES && bytes < MOST_PEEKED_BYTES {
            let mut line = Line::default();
            if !self.read(&mut line)? {
                break;
            }
            bytes += line.text.len();
            self.peeked.push_back(line);
        }
        Ok(self.peeked.make_contiguous())
    }

    /// Replaces `line` with the next one, if there is one.
    pub fn next(&mut self, line: &mut Line) -> Result<bool, String> {
        let Some(peeked) = self.peeked.pop_front() else { return self.read(line) };
        *line = peeked;
        Ok(true)
    }

    fn read(&mut self, line: &mut Line) -> Result<bool, String> {
        let mut bytes = std::mem::take(&mut line.text).into_bytes();
        bytes.clear();
        loop {
            let buffer = self.reader.fill_buf().map_err(|error| error.to_string())?;
            match buffer.first() {
                None if bytes.is_empty() => return Ok(false),
                None => break,
                Some(b'\n') if self.after_return => {
                    self.after_return = false;
                    self.reader.consume(1);
                    continue;
                }
                Some(_) => {}
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if bytes.len() > LONGEST_ROW {
                return Err(at_line(self.count + 1, "it passes the limit of 1 MiB a row"));
            }
            if end.is_some() {
                break;
            }
        }
        self.count += 1;
        let text = String::from_utf8(bytes).expect("the decoder gives UTF-8");
        *line = Line { number: self.count, text };
        Ok(true)
    }
}
