//! Colours, as the `palette` crate has them.

use palette::convert::IntoColorUnclamped;
use palette::{Hsv, LinSrgb, Oklab, Oklch, Srgb};

use super::maths::maths;

/// [`maths`], and the functions of colours.
pub fn maths_or_color(name: &str, arguments: &[f64]) -> f64 {
    let is_color = matches!(name, "hsv" | "oklch" | "linear" | "oklab");
    if is_color { color(name, arguments) } else { maths(name, arguments) }
}

/// One channel, which is the last argument.
fn color(name: &str, arguments: &[f64]) -> f64 {
    let (&channel, arguments) = arguments.split_last().unwrap();
    let channel = channel as usize;
    let color: Srgb<f64> = match (name, arguments) {
        ("hsv", &[hue, saturation, value]) => {
            Hsv::new_srgb(360.0 * hue, saturation, value).into_color_unclamped()
        }
        ("oklch", &[lightness, chroma, hue]) => {
            clipped(Oklch::new(lightness, chroma, 360.0 * hue).into_color_unclamped())
        }
        // Each stop is a position, red, green and blue.
        (space, [a, stops @ ..]) => {
            let coordinates = |&[_, red, green, blue]: &[f64; 4]| -> [f64; 3] {
                let light: LinSrgb<f64> = Srgb::new(red, green, blue).into_linear();
                let lab: Oklab<f64> = light.into_color_unclamped();
                if space == "oklab" { lab.into() } else { light.into() }
            };
            let blended = [0, 1, 2].map(|axis| {
                let pairs =
                    stops.as_chunks().0.iter().flat_map(|stop| [stop[0], coordinates(stop)[axis]]);
                maths("ramp", &Vec::from_iter([*a].into_iter().chain(pairs)))
            });
            clipped(if space == "oklab" {
                Oklab::from(blended).into_color_unclamped()
            } else {
                blended.into()
            })
        }
        _ => unreachable!(),
    };
    <[f64; 3]>::from(color)[channel]
}

fn clipped(light: LinSrgb<f64>) -> Srgb<f64> {
    Srgb::from_linear(LinSrgb::from(<[f64; 3]>::from(light).map(|each| each.clamp(0.0, 1.0))))
}
