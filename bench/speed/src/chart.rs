//! A suite's results as a picture: a line a case, a mark a library, on a logarithmic scale of time.

use work::Peer;

use crate::race::{Results, Row};
use crate::ratio::LEAD;
use crate::table;

const WIDTH: f64 = 880.0;
const PLOT_LEFT: f64 = 280.0;
const PLOT_RIGHT: f64 = 770.0;
const MARGIN: f64 = 20.0;
const PLOT_TOP: f64 = 84.0;
const LINE_HEIGHT: f64 = 24.0;
const FAINT: &str = "#59636e";

/// One kind of mark, which shows the best time among some libraries. The colours are Okabe and Ito's,
/// which stay apart for colour-blind readers.
struct Series {
    name: &'static str,
    includes: fn(Option<Peer>) -> bool,
    style: &'static str,
}

const SERIES: [Series; 4] = [
    Series {
        name: "noisefield",
        includes: |peer| peer.is_none(),
        style: r##"r="5" fill="#d55e00""##,
    },
    Series {
        name: "quick-noise",
        includes: |peer| matches!(peer, Some(Peer::QuickNoiseGrid | Peer::QuickNoiseBatch)),
        style: r##"r="6" fill="none" stroke="#0072b2" stroke-width="2""##,
    },
    Series {
        name: "FastNoise2",
        includes: |peer| peer == Some(Peer::FastNoise2),
        style: r##"r="3.5" fill="#009e73""##,
    },
    Series {
        name: "fastest scalar library",
        includes: |peer| peer.is_some_and(|peer| Peer::SCALAR.contains(&peer)),
        style: r##"r="3.5" fill="none" stroke="#59636e" stroke-width="1.5""##,
    },
];

pub fn svg(results: &Results) -> String {
    let rows: Vec<_> =
        results.rows.iter().filter_map(|row| Some((row, table::ratio_cell(row, LEAD)?))).collect();
    let shown =
        || rows.iter().flat_map(|(row, _)| SERIES.iter().filter_map(|series| best(row, series)));
    let least = shown().fold(f64::INFINITY, f64::min) / 1.3;
    let most = shown().fold(0.0, f64::max) * 1.3;
    let x = |time: f64| {
        (PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (time / least).ln() / (most / least).ln()).round()
    };
    let bottom = PLOT_TOP + LINE_HEIGHT * rows.len() as f64;
    let height = bottom + 56.0;

    let title = format!("Nanoseconds a {} on one thread: further left is faster", results.unit);
    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1f2328">"##
        ),
        format!(
            r#"<title>{title}</title><rect width="{WIDTH}" height="{height}" rx="6" fill="white"/>"#
        ),
        text(MARGIN, 30.0, r#"font-size="16" font-weight="bold""#, &title),
        text(WIDTH - MARGIN, PLOT_TOP - 8.0, &format!(r#"text-anchor="end" fill="{FAINT}""#), LEAD),
        text(
            MARGIN,
            height - 14.0,
            &format!(r#"font-size="11" fill="{FAINT}""#),
            &format!("{}; {}", results.machine, results.instruction_sets),
        ),
    ];
    for (place, series) in SERIES.iter().enumerate() {
        let left = MARGIN + 6.0 + 110.0 * place as f64;
        parts.extend([mark(left, 54.0, series), text(left + 12.0, 58.5, "", series.name)]);
    }
    for tick in [0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0] {
        if (least..most).contains(&tick) {
            parts.push(format!(
                r##"<path d="M{} {PLOT_TOP}V{bottom}" stroke="#e1e4e8"/>"##,
                x(tick)
            ));
            parts.push(text(
                x(tick),
                bottom + 16.0,
                &format!(r#"text-anchor="middle" fill="{FAINT}""#),
                &tick.to_string(),
            ));
        }
    }
    for (line, (row, lead)) in rows.iter().enumerate() {
        let y = PLOT_TOP + LINE_HEIGHT * (line as f64 + 0.5);
        parts.push(text(MARGIN, y + 4.5, "", &row.name));
        parts.push(format!(r##"<path d="M{PLOT_LEFT} {y}H{PLOT_RIGHT}" stroke="#e1e4e8"/>"##));
        parts.extend(
            SERIES.iter().filter_map(|series| Some(mark(x(best(row, series)?), y, series))),
        );
        parts.push(text(WIDTH - MARGIN, y + 4.5, r#"text-anchor="end" font-weight="bold""#, lead));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn best(row: &Row, series: &Series) -> Option<f64> {
    row.times
        .iter()
        .filter(|time| (series.includes)(time.peer))
        .map(|time| time.nanoseconds)
        .reduce(f64::min)
}

fn mark(x: f64, y: f64, series: &Series) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" {}/>"#, series.style)
}

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x}" y="{y}" {style}>{words}</text>"#)
}
