//! One zlib stream out of many bands. Fast compression keeps up with the sampling on one thread.
//! Strong compression does not, so each band is compressed apart: it ends on a byte and refers to
//! nothing before it, and the pieces need only be laid end to end.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush, compress_bound};

use crate::settings::Compression;

/// Deflate with a 32 KiB window, at the default level (RFC 1950).
const HEADER: [u8; 2] = [0x78, 0x9c];
const WINDOW_BITS: u8 = 15;
const LEVEL: i32 = 6;

/// A last block with fixed codes and no data (RFC 1951).
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// A band's bytes, as its worker thread leaves them.
pub(super) struct Piece {
    bytes: Vec<u8>,
    /// The checksum and length of the plain bytes, if these are compressed already.
    plain: (u32, u64),
}

impl Piece {
    pub fn new(plain: Vec<u8>, compression: Compression) -> io::Result<Self> {
        if compression == Compression::Fast {
            return Ok(Self { bytes: plain, plain: (1, 0) });
        }
        let mut deflate = Deflate::new(LEVEL, false, WINDOW_BITS);
        // The bound is for a finished stream; a flush adds a few bytes.
        let mut bytes = vec![0; compress_bound(plain.len()) + 16];
        deflate
            .compress(&plain, &mut bytes, DeflateFlush::SyncFlush)
            .map_err(|error| io::Error::other(error.as_str()))?;
        bytes.truncate(deflate.total_out() as usize);
        Ok(Self { bytes, plain: (adler32(1, &plain), plain.len() as u64) })
    }
}

/// Takes pieces that were made for the same compression.
pub(super) enum Stream {
    Fast(fdeflate::Compressor<Memory>, Memory),
    Small { checksum: u32 },
}

impl Stream {
    pub fn new(out: &mut impl Write, compression: Compression) -> io::Result<Self> {
        match compression {
            Compression::Fast => {
                let memory = Memory::default();
                Ok(Self::Fast(fdeflate::Compressor::new(memory.clone())?, memory))
            }
            Compression::Small => out.write_all(&HEADER).map(|()| Self::Small { checksum: 1 }),
        }
    }

    pub fn add(&mut self, out: &mut impl Write, Piece { bytes, plain }: Piece) -> io::Result<()> {
        match self {
            Self::Fast(compressor, memory) => {
                compressor.write_data(&bytes)?;
                memory.drain_into(out)
            }
            Self::Small { checksum } => {
                *checksum = adler32_combine(*checksum, plain.0, plain.1);
                out.write_all(&bytes)
            }
        }
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Fast(compressor, _) => compressor.finish()?.drain_into(out),
            Self::Small { checksum } => {
                out.write_all(&[&LAST_BLOCK[..], &checksum.to_be_bytes()].concat())
            }
        }
    }
}

/// Where the fast compressor writes, since it would panic on a full disk.
#[derive(Clone, Default)]
pub(super) struct Memory(Rc<RefCell<Vec<u8>>>);

impl Memory {
    fn drain_into(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(self.0.borrow_mut().drain(..).as_slice())
    }
}

impl Write for Memory {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
