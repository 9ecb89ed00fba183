//! A quick, seeded stand-in for `fuzz/run`: its checks, on its seeds with a few changes each.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use noisefield_testkit::fuzz;

const ROUNDS: usize = 4000;

/// Marsaglia's xorshift.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % limit as u64) as usize
    }
}

fn mutate(bytes: &mut Vec<u8>, other: &[u8], random: &mut Random) {
    const NUMBERS: [&str; 6] = ["0", "-1", "7", "1e38", "4294967296", "18446744073709551615"];
    let place = random.below(bytes.len());
    let end = bytes.len().min(place + random.below(12));
    match random.below(5) {
        0 => bytes[place] ^= 1 << random.below(8),
        1 => bytes[place..end].fill(0xff),
        2 => {
            let piece = other[random.below(other.len())..].iter().take(1 + random.below(24));
            bytes.splice(place..end, piece.copied());
        }
        3 => bytes.truncate(place + 1),
        _ => {
            if let Some(digit) = (place..bytes.len()).find(|&at| bytes[at].is_ascii_digit()) {
                bytes.splice(digit..=digit, NUMBERS[random.below(NUMBERS.len())].bytes());
            }
        }
    }
}

#[test]
fn every_reader_survives_changed_seeds() {
    for (name, check) in fuzz::ALL {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/seeds").join(name);
        let files = fs::read_dir(folder).unwrap();
        let mut seeds: Vec<_> = files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
        seeds.sort();
        let mut random = Random(0x9E37_79B9_7F4A_7C15);
        let mut accepted = 0;
        for round in 0..ROUNDS {
            let mut bytes = seeds[round % seeds.len()].clone();
            // Each seed runs unchanged first, since some are past findings.
            let changes = if round < seeds.len() { 0 } else { 1 + random.below(2) };
            for _ in 0..changes {
                mutate(&mut bytes, &seeds[random.below(seeds.len())], &mut random);
            }
            let outcome = catch_unwind(|| check(&bytes));
            accepted +=
                usize::from(outcome.unwrap_or_else(|_| panic!("{name}: {}", bytes.escape_ascii())));
        }
        assert!((ROUNDS / 20..ROUNDS).contains(&accepted), "{name}: {accepted} were accepted");
    }
}
