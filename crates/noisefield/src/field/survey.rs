//! Compiling all of a field's stages into one program, for `inspect`.

use std::sync::Arc;

use super::compile::{Compiled, Edit, Output, apply};
use crate::error::{Result, Span};
use crate::graph::{Graph, Id, Op, Visit};
use crate::inspect::{OctaveSum, Part, Survey};
use crate::primitive::Binary;
use crate::recipe::NamedValue;

/// A stage, or what `Field::derive` made.
struct Named {
    name: String,
    span: Span,
    channels: Vec<Id>,
}

/// The stages up to the field's own output, which comes last.
pub(super) fn survey(compiled: &Compiled, params: &[f64]) -> Result<Survey> {
    let mut recipe = compiled.parse(params)?;
    let named = |stage: &NamedValue| Named {
        name: stage.name.clone(),
        span: stage.span,
        channels: stage.value.components().to_vec(),
    };
    let mut earlier: Vec<_> = recipe.stages.iter().map(named).collect();
    let mut own = Vec::from_iter(earlier.pop());
    let mut output = Output::from(recipe.stages[earlier.len()].value);
    for edit in &compiled.edits {
        recipe.graph.span = Span::default();
        output = apply(edit, &mut recipe, output)?;
        match edit {
            Edit::Outputs(names) => {
                let place =
                    |name: &String| recipe.stages.iter().position(|stage| stage.name == *name);
                let places: Vec<_> = names.iter().filter_map(place).collect();
                earlier.truncate(places.iter().copied().max().unwrap_or(0));
                earlier.retain(|stage| !names.contains(&stage.name));
                own = places.into_iter().map(|place| named(&recipe.stages[place])).collect();
            }
            Edit::Tile(_) => {
                for stage in earlier.iter_mut().chain(&mut own) {
                    let plain = Output { channels: stage.channels.clone(), is_color: false };
                    let tiled = apply(edit, &mut recipe, plain)?.channels;
                    // A stage of coordinates cannot repeat alone, and is shown as it is.
                    if recipe.graph.resolve_all(&mut tiled.clone(), &mut []).is_ok() {
                        stage.channels = tiled;
                    }
                }
            }
            Edit::Derive(_) | Edit::DeriveEach(_) | Edit::Octaves(_) => {
                earlier.append(&mut own);
                own.push(Named {
                    name: if let Edit::Derive(text) = edit { text } else { "octaves" }.to_owned(),
                    span: Span::default(),
                    channels: output.channels.clone(),
                });
            }
        }
    }

    let graph = &mut recipe.graph;
    // A stage that the output does not use may hold an error that only resolving finds.
    earlier.retain_mut(|stage| graph.resolve_all(&mut stage.channels, &mut []).is_ok());
    own.iter_mut().try_for_each(|stage| graph.resolve_all(&mut stage.channels, &mut []))?;
    let first_own = earlier.iter().map(|stage| stage.channels.len()).sum();
    let mut roots = Vec::new();
    let parts = earlier.into_iter().chain(own).map(|Named { name, span, channels }| {
        let start = roots.len();
        roots.extend(channels);
        Part { name, span, channels: start..roots.len() }
    });
    let parts = parts.collect();
    let output_channels = first_own..roots.len();

    let all = graph
        .reachable(&roots[first_own..], |_, node| Visit::all_if(!matches!(node.op, Op::Raster(_))));
    let sums: Vec<_> = all.into_iter().filter_map(|id| octave_sum(graph, id)).collect();
    roots.extend(sums.iter().flat_map(|(_, nodes)| nodes));
    let program = Arc::new(graph.finish(&roots)?);
    let instructions = program.outputs[output_channels.end..].as_chunks().0;
    let fractals = sums.iter().zip(instructions).map(|(&(octaves, _), &indices)| {
        let [sum, first_amplitude, persistence] = indices;
        OctaveSum { octaves, sum, first_amplitude, persistence }
    });
    Ok(Survey { fractals: fractals.collect(), program, parts, output_channels })
}

/// The octaves, sum, first amplitude and persistence of a loop that lies in no other.
fn octave_sum(graph: &Graph, id: Id) -> Option<(u8, [Id; 3])> {
    let is_outside = |id| graph.node(id).levels == 0;
    let Op::Fold { count, .. } = graph.node(id).op else { return None };
    let mut rows = graph.operands(id).as_chunks().0.iter().filter(|_| is_outside(id));
    rows.find_map(|&[state, first, next]| {
        let persistence = match (graph.node(next).op, graph.operands(next)) {
            (Op::Binary(Binary::Mul), &[amplitude, factor]) if amplitude == state => factor,
            // A factor of 1 is not written out, but the state names it.
            _ if next == state => *graph.operands(state).last()?,
            _ => return None,
        };
        (is_outside(first) && is_outside(persistence)).then_some((count, [id, first, persistence]))
    })
}
