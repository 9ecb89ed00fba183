//! Gullies, with complex numbers.

use std::f64::consts::{PI, TAU};

use rustfft::num_complex::Complex64 as Complex;

use super::fractal::shift;

/// What they add to ground of this `slope`. `random` is the white noise of an octave.
pub fn change(
    [x, y]: [f64; 2],
    slope: [f64; 2],
    [size, octaves, strength]: [f64; 3],
    random: impl Fn(usize, Complex) -> f64,
) -> f64 {
    let ground = Complex::new(slope[0], slope[1]);
    if ground.norm() == 0.0 {
        return 0.0;
    }
    let (mut slope, mut sum, mut wave, mut room) = (ground, 0.0, 0.0, 1.0);
    for octave in 0..octaves as usize {
        let length = size / 2f64.powi(octave as i32);
        let across = Complex::I * slope / slope.norm();
        let p = Complex::new(x / length + shift(octave + 1, 0), y / length + shift(octave + 1, 1));
        let term = |(i, j): (f64, f64)| {
            let corner = Complex::new(p.re.floor() + i, p.im.floor() + j);
            let weight = |t: f64| 1.0 - 3.0 * t * t + 2.0 * t.abs().powi(3);
            let d = p - corner;
            let phase = TAU * (d * across.conj()).re + PI * random(octave, corner);
            Complex::from_polar(weight(d.re) * weight(d.im), phase)
        };
        let z: Complex = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(term).iter().sum();
        let own = (1.0 - z.arg().abs() / (PI / 2.0)) * 1.12 * z.norm_sqr() / (z.norm_sqr() + 0.12);
        wave = room * own + (1.0 - room) * wave / 2.0;
        sum += 0.14 * length * wave;
        slope -= across * 0.7 * strength * ground.norm() * room * z.im.signum();
        let near = (2.0 * z.im.abs()).min(1.0);
        room = room * (2.0 - room) * near * (2.0 - near);
    }
    strength * ground.norm() * sum
}
