//! What a bake has to say about its values. Each warning names its fix.

use super::Plan;
use super::ranges::{Ranges, StageRange};
use super::warnings::NAN_FIX;
use crate::format::Format;
use crate::settings::View;
use crate::tally::Tally;

/// A picture that spans less than this share of its range looks like one flat colour.
const FLAT: f32 = 2.0 / 255.0;

pub(super) fn about_values(plan: &Plan, ranges: &Ranges, tally: &Tally) -> Vec<String> {
    let mut warnings = Vec::new();
    let (is_mesh, has_levels) = (plan.format == Format::Glb, plan.bits < 32);
    if tally.nans > 0 {
        let fate = match () {
            () if is_mesh => " or infinite, and count as flat ground or as air",
            () if plan.tone.weights.is_some() => " among the weights, and count as 0",
            () if has_levels => ", and are stored as black",
            () => "",
        };
        warnings.push(format!("{} are NaN{fate}; {NAN_FIX}", share(tally.nans, tally.values)));
    }
    if tally.unweighted > 0 {
        warnings.push(format!(
            "at {} of {} samples no layer has a weight above 0, so they are all `{}`; \
             give one layer the rest, as in `max(0, 1 - rock - snow)`",
            tally.unweighted,
            tally.values / plan.fields.shown.len() as u64,
            plan.fields.shown[0]
        ));
    }
    let clips = has_levels || is_mesh || plan.tone.colormap.is_some();
    let stages = ranges.stages().iter().filter(|_| clips);
    let clipped = Vec::from_iter(stages.filter_map(|stage| clipping(stage, ranges, tally)));
    let may_be_flat =
        has_levels && tally.values > 4 && plan.settings.look.view != Some(View::Normal);
    if clipped.is_empty() && may_be_flat {
        warnings.extend(flatness(ranges, tally));
    }
    warnings.extend(clipped);
    warnings
}

fn clipping(stage: &StageRange, ranges: &Ranges, tally: &Tally) -> Option<String> {
    let (counts, (low, high)) = (ranges.counts(tally, stage.channels.clone()), stage.range);
    let clipped = counts.outside + counts.infinite;
    let (least, most) = counts.extremes().filter(|_| clipped > 0)?;
    let owner =
        if ranges.stages().len() > 1 { format!(" of `{}`", stage.name) } else { String::new() };
    let (from, to) = round_outwards(least.min(low), most.max(high));
    let fix = match () {
        () if counts.outside == 0 => format!("they are infinite, so {NAN_FIX}"),
        () if stage.is_color => {
            format!("they run from {least} to {most}, so clamp or scale the colour")
        }
        () => {
            format!("they run from {least} to {most}, so try --range {from},{to} or --range auto")
        }
    };
    Some(format!(
        "{}{owner} lie outside the range {low},{high} and are clipped; {fix}",
        share(clipped, counts.values)
    ))
}

fn flatness(ranges: &Ranges, tally: &Tally) -> Option<String> {
    let is_flat = |(channel, (low, high)): (usize, (f32, f32))| {
        let extremes = ranges.counts(tally, channel..channel + 1).extremes();
        extremes.is_none_or(|(least, most)| most - least < FLAT * (high - low))
    };
    let StageRange { channels, range: (low, high), .. } = ranges.stages().first()?;
    let (least, most) = ranges.counts(tally, channels.clone()).extremes()?;
    ranges.by_channel().into_iter().enumerate().all(is_flat).then(|| {
        format!(
            "the picture is flat: its values run from {least} to {most}, in a range of {low},{high}; \
             `noisefield inspect` shows the stage that loses the detail"
        )
    })
}

fn share(count: u64, total: u64) -> String {
    let percent = match 100.0 * count as f64 / total as f64 {
        share if share < 0.1 => "under 0.1%".into(),
        share => format!("{share:.1}%"),
    };
    format!("{count} of {total} values ({percent})")
}

/// Widens a range to ends that have two digits of its width.
fn round_outwards(low: f32, high: f32) -> (f32, f32) {
    let (low, high) = (f64::from(low), f64::from(high));
    let unit = 10f64.powf((high - low).log10().floor() - 1.0);
    (((low / unit).floor() * unit) as f32, ((high / unit).ceil() * unit) as f32)
}
