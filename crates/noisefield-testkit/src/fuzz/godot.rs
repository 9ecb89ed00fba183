//! A Godot resource: it is refused, or its recipe compiles.

use noisefield::{ErrorKind, Field, import_godot};

pub fn check(bytes: &[u8]) -> bool {
    let Ok(imported) = import_godot(&String::from_utf8_lossy(bytes), bytes.len() % 2 == 1) else {
        return false;
    };
    match Field::parse(&imported.recipe) {
        Ok(field) => assert_eq!(field.channels(), 1),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error}\n{}", imported.recipe),
    }
    true
}
