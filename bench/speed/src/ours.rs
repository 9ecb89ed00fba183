//! The ways of calling noisefield. All but `direct` go through `Field`, as a user's calls do.

use std::hint::black_box;

use anyhow::{Result, ensure};
use noisefield::{Backend, Field, Grid};
use rayon::ThreadPool;
use work::{Chunks, Points, SEED, Shape, Task, Work};

use crate::recipes::recipe;

const FITS: &str = "the buffer fits the work";

/// Sets up one way of calling noisefield, outside the clock.
pub type Job = Box<dyn FnOnce(Library) -> Result<Task>>;

/// Noisefield, held to one back end.
#[derive(Clone, Copy)]
pub struct Library {
    pub backend: Backend,
}

impl Library {
    pub fn new(backend: Backend) -> Result<Self> {
        ensure!(
            Backend::available().any(|found| found == backend),
            "this processor lacks {backend}"
        );
        Ok(Self { backend })
    }

    pub fn field(self, recipe: &str) -> Result<Field> {
        Ok(Field::parse(recipe)?.with_seed(SEED).with_backend(self.backend)?)
    }

    /// Sets a job up, and runs it once to check its output.
    pub fn prepare(self, job: Job) -> Result<Task> {
        let mut task = job(self)?;
        task.check()?;
        Ok(task)
    }
}

/// One call of `fill`.
pub fn fill(field: impl FnOnce(Library) -> Result<Field> + 'static, grid: Grid) -> Job {
    Box::new(move |library| {
        let field = field(library)?;
        Ok(Task::new(grid.len(), grid.len() * field.channels(), move |output| {
            field.fill(&grid, output).expect(FITS);
        }))
    })
}

/// Exactly what the peers are asked for.
pub fn same_as(work: &Work) -> Job {
    evaluate(recipe(work.subject, work.shape.dimensions()), work.shape.clone())
}

pub fn evaluate(recipe: String, shape: Shape) -> Job {
    Box::new(move |library| {
        let field = library.field(&recipe)?;
        Ok(match (&shape, shape.dimensions()) {
            (&Shape::Grid(chunks), _) => {
                Task::chunks(chunks, field.channels(), move |start, output| {
                    field.fill(&grid(&chunks, start), output).expect(FITS);
                })
            }
            (Shape::Points(points), 2) => batches::<2>(field, points.interleaved(), points.count()),
            (Shape::Points(points), _) => batches::<3>(field, points.interleaved(), points.count()),
            (Shape::Calls(points), 2) => Task::calls::<2>(points, move |point| field.sample(point)),
            (Shape::Calls(points), _) => Task::calls::<3>(points, move |point| field.sample(point)),
        })
    })
}

/// The samples of `chunks` as points, a call a chunk.
pub fn grid_as_points(recipe: String, chunks: Chunks) -> Job {
    fn positions<const N: usize>(chunks: Chunks) -> Vec<[f32; N]> {
        let side = chunks.side;
        let position = move |start, sample| {
            chunks.position(start, [sample % side, sample / side % side, sample / side / side])
        };
        chunks
            .starts()
            .flat_map(|start| (0..chunks.samples_each()).map(move |sample| position(start, sample)))
            .collect()
    }

    Box::new(move |library| {
        let field = library.field(&recipe)?;
        Ok(match chunks.dimensions {
            2 => batches::<2>(field, positions(chunks), chunks.samples_each()),
            _ => batches::<3>(field, positions(chunks), chunks.samples_each()),
        })
    })
}

/// 2D points in 64 bits, for a recipe with `precision double`.
pub fn wide_points(recipe: String, points: &Points) -> Job {
    let points: Vec<_> =
        points.interleaved::<2>().into_iter().map(|point| point.map(f64::from)).collect();
    Box::new(move |library| {
        let field = library.field(&recipe)?;
        Ok(Task::new(points.len(), points.len(), move |output| {
            field.sample_many(&points, output).expect(FITS)
        }))
    })
}

pub fn parallel(recipe: String, chunks: Chunks, pool: ThreadPool) -> Job {
    Box::new(move |library| {
        let field = library.field(&recipe)?;
        Ok(Task::chunks(chunks, 1, move |start, output| {
            pool.install(|| field.par_fill(&grid(&chunks, start), output)).expect(FITS);
        }))
    })
}

/// A direct function, with a seed that the compiler cannot see.
pub fn direct<const N: usize>(
    function: impl Fn(u32, [f32; N]) -> f32 + 'static,
    points: Points,
) -> Job {
    let seed = black_box(SEED);
    Box::new(move |_| Ok(Task::calls(&points, move |point| function(seed, point))))
}

/// Any one call on a field, with the dropping of its result.
pub fn single_call<T>(recipe: &'static str, call: impl Fn(&Field) -> T + 'static) -> Job {
    Box::new(move |library| {
        let field = library.field(recipe)?;
        Ok(Task::new(1, 0, move |_| drop(black_box(call(black_box(&field))))))
    })
}

fn grid(chunks: &Chunks, start: [i32; 3]) -> Grid {
    let [x, y, z] = start.map(i64::from);
    match chunks.dimensions {
        2 => Grid::new([chunks.side; 2], chunks.step).start([x, y]),
        _ => Grid::new([chunks.side; 3], chunks.step).start([x, y, z]),
    }
}

fn batches<const N: usize>(field: Field, points: Vec<[f32; N]>, batch: usize) -> Task {
    Task::new(points.len(), batch * field.channels(), move |output| {
        for batch in points.chunks(batch) {
            field.sample_many(batch, output).expect(FITS);
            black_box(&mut *output);
        }
    })
}
