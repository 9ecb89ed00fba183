//! Reads options' values. Each error says what was expected.

use std::path::PathBuf;

use noisefield::fold_seed;
use noisefield_bake::ParamValue;
use noisefield_bake::points::not_a_number;

type Parsed<T> = Result<T, String>;

pub(crate) fn finite(text: &str) -> Parsed<f64> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(_) => Err(format!("`{text}` is not finite")),
        Err(_) => Err(not_a_number(text)),
    }
}

/// `X[,Y[,Z]]`; what is left out is 0.
pub(crate) fn position(text: &str) -> Parsed<[f64; 3]> {
    Ok(padded(&list(text, 3, finite)?, 0.0))
}

/// `X[,Y]`; what is left out is 0.
pub(crate) fn corner(text: &str) -> Parsed<[f64; 2]> {
    Ok(padded(&list(text, 2, finite)?, 0.0))
}

/// `WIDTH[,HEIGHT]`, where a lone width is a square.
pub(crate) fn sides(text: &str) -> Parsed<[f64; 2]> {
    match list(text, 2, finite)? {
        sides if sides.iter().any(|&side| side < 0.0) => Err("a side cannot be negative".into()),
        sides => Ok(padded(&sides, sides[0])),
    }
}

/// `I[,J[,K]]`; what is left out is 0.
pub(crate) fn indices(text: &str) -> Parsed<[i64; 3]> {
    let whole =
        |text: &str| text.trim().parse().map_err(|_| format!("`{text}` is not a whole number"));
    Ok(padded(&list(text, 3, whole)?, 0))
}

/// `S[,S[,S]]`; the last one serves the remaining axes.
pub(crate) fn steps(text: &str) -> Parsed<[f64; 3]> {
    let steps = list(text, 3, finite)?;
    Ok(padded(&steps, steps[steps.len() - 1]))
}

/// `X[,Y[,Z[,T]]]`, which may be infinite or NaN.
pub(crate) fn point(text: &str) -> Parsed<Box<[f64]>> {
    Ok(list(text, 4, |text| text.trim().parse().map_err(|_| not_a_number(text)))?.into())
}

/// `N`, `WxH` or `WxHxD`, where a lone `N` is a square.
pub(crate) fn size(text: &str) -> Parsed<Box<[usize]>> {
    let sides: Option<Vec<usize>> =
        text.split(['x', 'X', '×']).map(|side| side.trim().parse().ok()).collect();
    match sides.as_deref() {
        Some(&[side]) => Ok([side; 2].into()),
        Some(sides @ ([_, _] | [_, _, _])) => Ok(sides.into()),
        _ => Err("expected whole numbers such as 512, 1920x1080 or 64x64x64".into()),
    }
}

/// `N`, `NxM` or `NxMxK`, as the counts along x and y, and along z.
pub(crate) fn counts(text: &str) -> Parsed<([usize; 2], Option<usize>)> {
    let counts = size(text).map_err(|_| "expected counts such as 4, 4x2 or 4x2x3")?;
    Ok(([counts[0], counts[1]], counts.get(2).copied()))
}

/// 64 bits, signed or not.
pub(crate) fn seed(text: &str) -> Parsed<u32> {
    let seed = text.parse::<i64>().or_else(|_| text.parse().map(u64::cast_signed));
    seed.map(fold_seed)
        .map_err(|_| format!("expected a whole number from {} to {}", i64::MIN, u64::MAX))
}

/// `NAME=VALUE`, with a number, `X,Y…` or a colour.
pub(crate) fn assignment(text: &str) -> Parsed<(String, ParamValue)> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as scale=2")?;
    let value = match value.trim().trim_matches(['"', '\'']) {
        color if color.starts_with('#') => ParamValue::Color(color.into()),
        vector if vector.contains(',') => ParamValue::Vector(list(vector, 4, finite)?),
        number => ParamValue::Number(finite(number)?),
    };
    Ok((name.trim().into(), value))
}

/// `NAME=FILE`.
pub(crate) fn input(text: &str) -> Parsed<(String, PathBuf)> {
    let (name, file) = text.split_once('=').ok_or("expected NAME=FILE, such as mask=island.png")?;
    Ok((name.trim().into(), file.into()))
}

fn list<T>(text: &str, most: usize, item: impl Fn(&str) -> Parsed<T>) -> Parsed<Vec<T>> {
    if text.split(',').count() > most {
        return Err(format!(
            "expected at most {most} numbers, with commas between them and points in them"
        ));
    }
    text.split(',').map(item).collect()
}

pub(crate) fn padded<T: Copy, const N: usize>(items: &[T], filler: T) -> [T; N] {
    std::array::from_fn(|index| items.get(index).copied().unwrap_or(filler))
}
