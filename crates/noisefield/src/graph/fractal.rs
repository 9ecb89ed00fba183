//! How each kind of fractal combines its octaves.

use super::octaves::Loop;
use super::walk::Visit;
use super::{Graph, Id, Octaves, Op, Variable};
use crate::error::Result;
use crate::primitive::Binary;

/// A fractal, without the expression that it is of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fractal {
    pub variant: Variant,
    pub octaves: Octaves,
    pub persistence: Id,
    pub normalize: Normalize,
    pub footprint: Option<Id>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Variant {
    Fbm,
    Ridged,
    Billow,
    PingPong { strength: Id },
    Eroded { erosion: Id },
    Multifractal { kind: Musgrave, offset: Id, gain: Id },
}

/// The multifractals of F. Kenton Musgrave, in *Texturing and Modeling: A Procedural Approach*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Musgrave {
    Multiplicative,
    Hybrid,
    Hetero,
    Ridged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Normalize {
    Range,
    Variance,
    None,
}

/// What a multifractal reads in each octave.
#[derive(Clone, Copy)]
struct Terms {
    kind: Musgrave,
    /// The noise, with its offset.
    signal: Id,
    /// How much of the octave counts.
    share: Id,
    persistence: Id,
    gain: Id,
    offset: Id,
}

impl Graph {
    pub(crate) fn fractal(&mut self, expression: Id, fractal: &Fractal) -> Result<Id> {
        let marks = matches!(fractal.variant, Variant::Eroded { .. });
        let octaves = self.open_loop(expression, fractal.octaves, marks)?;
        let noise = self.octave_of(expression, &octaves)?;
        // All of each octave, but for a fractional last one.
        let whole =
            self.tabulate([octaves.index], |[index]| (fractal.octaves.count - index).min(1.0))?;
        let share = match fractal.footprint {
            Some(footprint) => {
                let visible = self.visibility(footprint, octaves.frequency);
                self.mul(whole, visible)
            }
            None => whole,
        };
        let signal = match fractal.variant {
            Variant::Fbm => noise,
            Variant::Ridged => {
                let size = self.abs(noise);
                self.mul_add(size, -2.0, 1.0)
            }
            Variant::Billow => {
                let size = self.abs(noise);
                self.mul_add(size, 2.0, -1.0)
            }
            Variant::PingPong { strength } => self.ping_pong(noise, strength),
            Variant::Eroded { erosion } => {
                return Ok(self.eroded(&octaves, fractal, noise, share, erosion));
            }
            Variant::Multifractal { kind, offset, gain } => {
                let (signal, persistence) =
                    (self.with_offset(kind, noise, offset), fractal.persistence);
                let terms = Terms { kind, signal, share, persistence, gain, offset };
                let result = self.multifractal(&octaves, terms);
                if fractal.normalize == Normalize::None {
                    return Ok(result);
                }
                let peak = self.multifractal_peak(&octaves, Terms { share: whole, ..terms });
                return Ok(self.div(result, peak));
            }
        };
        let (persistence, nothing) = (fractal.persistence, self.number(-0.0));
        let first = self.first_amplitude(fractal);
        let variables = [(nothing, &[signal, share, persistence][..]), (first, &[persistence][..])];
        Ok(self.close_loop(&octaves, variables, |graph, [sum, amplitude]| {
            [graph.add_octave(sum, amplitude, share, signal), graph.mul(amplitude, persistence)]
        }))
    }

    /// `sum + gain * signal`, the shape that the CPU fuses into a source's kernel.
    fn add_octave(&mut self, sum: Id, amplitude: Id, share: Id, signal: Id) -> Id {
        let gain = self.mul(amplitude, share);
        let term = self.mul(gain, signal);
        self.add(sum, term)
    }

    /// 1 for an octave with four samples a cell or more, easing to 0 at two.
    fn visibility(&mut self, footprint: Id, frequency: Id) -> Id {
        let footprint = self.abs(footprint);
        let cells_a_sample = self.mul(footprint, frequency);
        let line = self.mul_add(cells_a_sample, -4.0, 2.0);
        self.ease(line)
    }

    fn first_amplitude(&mut self, fractal: &Fractal) -> Id {
        let count = fractal.octaves.count;
        let last = count - (count.ceil() - 1.0);
        let (ratio, last) = match fractal.normalize {
            Normalize::None => return self.number(1.0),
            Normalize::Range => (self.abs(fractal.persistence), last),
            Normalize::Variance => {
                (self.mul(fractal.persistence, fractal.persistence), last * last)
            }
        };
        let mut total = self.number(last);
        for _ in 1..count.ceil() as usize {
            total = self.mul_add(total, ratio, 1.0);
        }
        if fractal.normalize == Normalize::Variance {
            total = self.sqrt(total);
        }
        self.div(1.0, total)
    }

    /// A triangle wave of the noise that turns `strength` times as the noise crosses half its range.
    fn ping_pong(&mut self, noise: Id, strength: Id) -> Id {
        let raised = self.add(noise, 1.0);
        let phase = self.mul(raised, strength);
        let wrapped = self.binary(Binary::Mod, phase, 2.0);
        let centered = self.sub(wrapped, 1.0);
        let distance = self.abs(centered);
        self.mul_add(distance, -2.0, 1.0)
    }

    /// Inigo Quilez's damping: each octave is divided by 1 + erosion · |the slopes so far|², where
    /// every slope is by its own octave's cells.
    fn eroded(
        &mut self,
        octaves: &Loop,
        fractal: &Fractal,
        noise: Id,
        share: Id,
        erosion: Id,
    ) -> Id {
        let slopes = [0, 1, 2, 3].map(|axis| {
            self.insert(Op::Diff(Variable::Mark { level: octaves.level, axis }), &[noise])
        });
        let axes = self.marked_axes(noise, octaves.level);
        let (persistence, nothing) = (fractal.persistence, self.number(-0.0));
        let all = [&[noise, share, persistence, erosion], &slopes[..axes]].concat();
        let [x, y, z, w] = slopes.each_ref().map(|slope| (nothing, std::slice::from_ref(slope)));
        let amplitude = (self.first_amplitude(fractal), &[persistence][..]);
        let variables = [(nothing, &all[..]), amplitude, x, y, z, w];
        self.close_loop(octaves, variables, |graph, [sum, amplitude, totals @ ..]| {
            let totals: [Id; 4] = std::array::from_fn(|axis| graph.add(totals[axis], slopes[axis]));
            let slope_squared = graph.dot(&totals[..axes], &totals[..axes]);
            let erosion = graph.max(erosion, 0.0);
            let damping = graph.mul_add(slope_squared, erosion, 1.0);
            let signal = graph.div(noise, damping);
            let [x, y, z, w] = totals;
            let sum = graph.add_octave(sum, amplitude, share, signal);
            [sum, graph.mul(amplitude, persistence), x, y, z, w]
        })
    }

    fn marked_axes(&mut self, root: Id, level: u8) -> usize {
        let body = self.gather(&[root], |node| Visit::all_if(node.varies_with(level)));
        let sources = body.into_iter().filter_map(|id| self.call(id));
        sources.map(|call| call.dimensions()).max().unwrap_or(0)
    }

    fn with_offset(&mut self, kind: Musgrave, noise: Id, offset: Id) -> Id {
        match kind {
            // Its offset scales the whole octave, and joins in `multifractal`.
            Musgrave::Multiplicative => noise,
            Musgrave::Hybrid | Musgrave::Hetero => self.add(noise, offset),
            Musgrave::Ridged => {
                let size = self.abs(noise);
                self.sub(offset, size)
            }
        }
    }

    /// The most that a multifractal can reach, with every octave of a noise in ±1 at its worst.
    fn multifractal_peak(&mut self, octaves: &Loop, terms: Terms) -> Id {
        let (offset, size) = (terms.offset, self.abs(terms.offset));
        let signal = match terms.kind {
            Musgrave::Multiplicative => self.number(1.0),
            Musgrave::Hybrid | Musgrave::Hetero => self.add(size, 1.0),
            Musgrave::Ridged => {
                let below = self.sub(1.0, offset);
                self.max(offset, below)
            }
        };
        let (persistence, gain) = (self.abs(terms.persistence), self.abs(terms.gain));
        self.multifractal(octaves, Terms { signal, persistence, gain, offset: size, ..terms })
    }

    fn multifractal(&mut self, octaves: &Loop, terms: Terms) -> Id {
        let Terms { kind, signal, share, persistence, gain, offset } = terms;
        let one = self.number(1.0);
        let start = if kind == Musgrave::Multiplicative { one } else { self.number(-0.0) };
        let all = &[signal, share, persistence, gain, offset][..];
        let variables = [(start, all), (one, &[persistence][..]), (one, all)];
        self.close_loop(octaves, variables, |graph, [total, amplitude, weight]| {
            let scaled = graph.mul(amplitude, signal);
            let (total, weight) = match kind {
                Musgrave::Multiplicative => {
                    let factor = graph.add(scaled, offset);
                    let factor = graph.mix(1.0, factor, share);
                    (graph.mul(total, factor), weight)
                }
                Musgrave::Hetero => {
                    let total = graph.add_octave(total, weight, share, scaled);
                    (total, total)
                }
                Musgrave::Hybrid => {
                    let total = graph.add_octave(total, weight, share, scaled);
                    let feedback = graph.mul(gain, scaled);
                    let weight = graph.mul(weight, feedback);
                    let mut clamped = graph.clamp(weight, 0.0, 1.0);
                    if graph.node(gain).inputs != 0 {
                        // Where the gain is 0, take its positive side, as the peak does.
                        let rises = graph.less(0.0, scaled);
                        let from_zero = graph.select(rises, weight, 0.0);
                        let surrogate = graph.select(gain, clamped, from_zero);
                        clamped = graph.with_slopes_of(clamped, surrogate);
                    }
                    (total, clamped)
                }
                Musgrave::Ridged => {
                    let square = graph.mul(signal, signal);
                    let ridge = graph.mul(square, weight);
                    let weight = graph.mul(ridge, gain);
                    // On a crest or in a trough, the weight may touch a limit and turn back.
                    let (raised, clamped) = (graph.max(0.0, weight), graph.clamp(weight, 0.0, 1.0));
                    let inclusive = graph.min(1.0, raised);
                    let total = graph.add_octave(total, amplitude, share, ridge);
                    (total, graph.with_slopes_of(clamped, inclusive))
                }
            };
            [total, graph.mul(amplitude, persistence), weight]
        })
    }
}
