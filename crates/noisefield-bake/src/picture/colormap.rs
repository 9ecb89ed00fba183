//! Colour maps, as evenly spaced sRGB stops.

use crate::settings::Colormap;

const TERRAIN: [u32; 21] = [
    0x071a3d, 0x081f47, 0x0a2552, 0x0c2d60, 0x0f376e, 0x13447e, 0x19558f, 0x226aa1, 0x3486b3,
    0x5fadc4, 0xd9cc9a, 0x7fa650, 0x4c8540, 0x3f6b38, 0x6b6a45, 0x85765f, 0xa59c92, 0xdcdad8,
    0xf4f4f6, 0xfafafc, 0xffffff,
];

pub(crate) struct Palette(Vec<[f32; 3]>);

impl Colormap {
    pub(crate) fn palette(self) -> Palette {
        let stops = |hex: &[u32]| -> Vec<[u8; 3]> {
            hex.iter().map(|color| [16, 8, 0].map(|shift| (color >> shift) as u8)).collect()
        };
        let table = |gradient: colorous::Gradient| -> Vec<[u8; 3]> {
            (0..256).map(|index| gradient.eval_rational(index, 256).into_array()).collect()
        };
        let colors = match self {
            Self::Gray => stops(&[0x000000, 0xffffff]),
            Self::Viridis => table(colorous::VIRIDIS),
            Self::Magma => table(colorous::MAGMA),
            Self::Inferno => table(colorous::INFERNO),
            Self::Plasma => table(colorous::PLASMA),
            Self::Cividis => table(colorous::CIVIDIS),
            Self::Turbo => table(colorous::TURBO),
            Self::Coolwarm => table(colorous::RED_BLUE).into_iter().rev().collect(),
            Self::Terrain => stops(&TERRAIN),
        };
        Palette(colors.into_iter().map(|color| color.map(|part| f32::from(part) / 255.0)).collect())
    }
}

impl Palette {
    /// The colour at `position` from 0 to 1. NaN gives NaN.
    pub fn color(&self, position: f32) -> [f32; 3] {
        let last = self.0.len() - 1;
        let position = position.clamp(0.0, 1.0) * last as f32;
        let index = (position as usize).min(last - 1);
        let (from, to) = (self.0[index], self.0[index + 1]);
        [0, 1, 2].map(|part| from[part] + (to[part] - from[part]) * (position - index as f32))
    }
}
