use clap::Args;
use noisefield_bake::{Colormap, Compression, Green, Levels, Look, View};

use super::{Switch, numbers, set};

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct LookArgs {
    /// What to show of the field [default: height]
    #[arg(long, ignore_case = true)]
    view: Option<View>,

    /// Paints the values with a colour map
    #[arg(long, value_name = "NAME", ignore_case = true)]
    colormap: Option<Colormap>,

    /// The values of black and white [default: each stage's declared range; else -1,1, or 0,1 for
    /// colours and what cannot be negative, or a round range that fits if those would clip]
    #[arg(long, value_name = "LO,HI|auto", value_parser = levels, allow_hyphen_values = true)]
    range: Option<Levels>,

    /// The bits in a value of a PNG or KTX2 file; KTX2 also takes 32, for floats [default: 8]
    #[arg(long, value_name = "8|16")]
    bits: Option<u8>,

    /// How high a value of 1 stands, in a relief, normal map, mesh or terrain
    /// [default: 1; 0.35 for a relief; a tenth of a sphere's radius]
    #[arg(long, value_name = "H", value_parser = numbers::finite, allow_hyphen_values = true)]
    height: Option<f64>,

    /// Where a normal map's green points [default: up]
    #[arg(long, ignore_case = true)]
    green: Option<Green>,

    /// Turns the picture over, so that its first row has the lowest y
    #[arg(long, switch = "true")]
    flip_y: Option<bool>,

    /// Whether a KTX2 file has mip levels [default: true]
    #[arg(long, switch = "true")]
    mips: Option<bool>,

    /// Makes each pixel the mean of NxN samples around it, which smooths edges [default: 1]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    samples: Option<usize>,

    /// How hard a PNG is compressed [default: fast]
    #[arg(long, ignore_case = true)]
    compression: Option<Compression>,
}

impl LookArgs {
    pub fn apply(&self, look: &mut Look) {
        set(&mut look.view, self.view);
        set(&mut look.colormap, self.colormap);
        set(&mut look.range, self.range);
        set(&mut look.bits, self.bits);
        set(&mut look.height, self.height);
        set(&mut look.green, self.green);
        set(&mut look.flip_y, self.flip_y);
        set(&mut look.mips, self.mips);
        set(&mut look.samples, self.samples);
        set(&mut look.compression, self.compression);
    }
}

fn levels(text: &str) -> Result<Levels, String> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(Levels::Auto);
    }
    let Some((low, high)) = text.split_once(',').filter(|(_, high)| !high.contains(',')) else {
        return Err("expected LO,HI, such as -0.5,0.5, or auto".into());
    };
    let (low, high) = (numbers::finite(low)? as f32, numbers::finite(high)? as f32);
    if low < high && (high - low).is_finite() {
        Ok(Levels::Fixed(low, high))
    } else {
        Err("LO must lie below HI, and both within reach of 32-bit numbers".into())
    }
}
