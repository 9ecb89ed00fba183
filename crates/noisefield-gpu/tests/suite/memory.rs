//! A software device's memory is its process's, so a limit on that one makes it run out for real.

use std::process::{self, Command};
use std::{env, fs};

use noisefield::{Field, Grid};
use noisefield_gpu::Error;

use crate::{bits, on_cpu, software_gpu};

const NAME: &str = "memory::running_out_is_an_error_and_the_device_lives_on";
const IS_ALONE: &str = "NOISEFIELD_TEST_IS_ALONE";

/// Leaves this process so many more bytes of addresses.
fn leave_room(bytes: usize) {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let size = status.split_whitespace().skip_while(|word| *word != "VmSize:").nth(1).unwrap();
    let limit = size.parse::<usize>().unwrap() * 1024 + bytes;
    let arguments = [format!("--pid={}", process::id()), format!("--as={limit}")];
    assert!(Command::new("prlimit").args(arguments).status().unwrap().success());
}

#[test]
fn running_out_is_an_error_and_the_device_lives_on() {
    // In a process of its own, since the limit would starve the other tests.
    if env::var_os(IS_ALONE).is_none() {
        let mut test = Command::new(env::current_exe().unwrap());
        let output = test.args(["--exact", NAME]).env(IS_ALONE, "1").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    let field = Field::parse("x + y").unwrap();
    let loaded = software_gpu().load(&field).unwrap();
    let (small, large) = (Grid::new([4, 4], 1.0), Grid::new([8192, 4000], 1.0));
    let mut values = vec![0.0; large.len()];
    loaded.fill(&small, &mut values[..16]).unwrap();

    leave_room(48 << 20);
    let result = loaded.fill(&large, &mut values);
    assert!(matches!(result, Err(Error::OutOfMemory)), "{result:?}");
    values.fill(0.0);
    loaded.fill(&small, &mut values[..16]).unwrap();
    assert_eq!(bits(&values[..16]), on_cpu(&field, &small));
}
