//! A field on a device, and the places that its samples can go.

use std::sync::{Arc, OnceLock};

use noisefield::{Field, Grid};
use wgpu::{BufferUsages, TextureFormat};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::job::{Capacity, Job};
use crate::program::{COLUMNS, Entry, Program};

/// A [`Field`] that is ready to run on a [`Gpu`](crate::Gpu). Cloning one is cheap, and threads share it
/// freely. Results are laid out as the field's own are, and work of any size is split to fit.
///
/// ```
/// use noisefield::{Field, Grid};
/// use noisefield_gpu::{Gpu, wgpu};
///
/// let gpu = Gpu::new()?;
/// let clouds = gpu.load(&Field::parse("param scale = 1; perlin(scale * x, scale * y)")?)?;
/// let grid = Grid::new([64, 64], 0.125);
/// let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
///     label: None,
///     size: 4 * grid.len() as u64,
///     usage: wgpu::BufferUsages::STORAGE,
///     mapped_at_creation: false,
/// });
/// clouds.with_seed(7).with_param("scale", 2.0)?.fill_buffer(&grid, &buffer)?;
/// # Ok::<(), noisefield_gpu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GpuField {
    gpu: Context,
    field: Field,
    program: Arc<Program>,
    /// The field's images and rasters at its seed, once they are uploaded.
    texels: Arc<OnceLock<wgpu::Buffer>>,
}

impl GpuField {
    pub(crate) fn new(gpu: &Context, field: Field) -> Result<Self> {
        let program = Program::new(gpu, &field)?.into();
        Ok(Self { gpu: gpu.clone(), program, field, texels: Arc::default() })
    }

    /// The same field on the CPU.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The same field with another seed. Compiles nothing, but the CPU computes its rasters again.
    #[must_use]
    pub fn with_seed(&self, seed: u32) -> Self {
        Self { field: self.field.with_seed(seed), texels: Arc::default(), ..self.clone() }
    }

    /// The same field with a param set. Compiles nothing, unless the param shapes the code.
    pub fn with_param(&self, name: &str, value: f64) -> Result<Self> {
        let field = self.field.with_param(name, value)?;
        let mut params = self.field.params().iter().zip(field.params());
        if params.any(|(old, new)| old.shapes_code && old.value.to_bits() != new.value.to_bits()) {
            return Self::new(&self.gpu, field);
        }
        Ok(Self { field, ..self.clone() })
    }

    /// Every channel at each sample of `grid`, as `[z][y][x][channel]`.
    pub fn fill(&self, grid: &Grid, out: &mut [f32]) -> Result {
        self.run_to_slice(self.grid_jobs(grid, 1)?, grid.len(), out)
    }

    /// [`fill`](Self::fill) into the start of a `STORAGE` buffer. Returns once the work is queued.
    pub fn fill_buffer(&self, grid: &Grid, out: &wgpu::Buffer) -> Result {
        self.run_to_buffer(self.grid_jobs(grid, 1)?, grid.len(), out)
    }

    /// Every channel at each point of one to four coordinates, as `[point][channel]`.
    pub fn sample_many<const N: usize>(&self, points: &[[f32; N]], out: &mut [f32]) -> Result {
        self.run_to_slice(self.capacity(4)?.point_jobs(points), points.len(), out)
    }

    /// [`sample_many`](Self::sample_many) into the start of a `STORAGE` buffer. Returns once the
    /// work is queued.
    pub fn sample_many_buffer<const N: usize>(
        &self,
        points: &[[f32; N]],
        out: &wgpu::Buffer,
    ) -> Result {
        self.run_to_buffer(self.capacity(4)?.point_jobs(points), points.len(), out)
    }

    /// [`fill`](Self::fill) into a `COPY_DST` texture of the grid's size, whose first row gets the
    /// grid's first. It is `R32Float`, `Rg32Float` or `Rgba32Float`, for 1, 2 or 4 channels. Returns
    /// once the work is queued.
    pub fn fill_texture(&self, grid: &Grid, out: &wgpu::Texture) -> Result {
        let channels = self.field.channels();
        let format = match channels {
            1 => TextureFormat::R32Float,
            2 => TextureFormat::Rg32Float,
            4 => TextureFormat::Rgba32Float,
            _ => {
                return Err(Error::Call(format!(
                    "a texture takes 1, 2 or 4 channels, not {channels}"
                )));
            }
        };
        let size =
            [out.width(), out.height(), out.depth_or_array_layers()].map(|side| side as usize);
        if (out.format(), size) != (format, grid.size())
            || !out.usage().contains(wgpu::TextureUsages::COPY_DST)
        {
            let size = grid.size();
            return Err(Error::Call(format!(
                "the texture must be {format:?}, of size {size:?}, with COPY_DST"
            )));
        }
        let alignment = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize / (4 * channels);
        self.grid_jobs(grid, alignment)?.try_for_each(|job| {
            let pitch = job.size[0].next_multiple_of(alignment) * channels;
            self.gpu.checked(|| {
                let buffer = self.run_to_scratch(&job, pitch)?;
                let [[x, y, z], [width, height, depth_or_array_layers]] =
                    [job.offset, job.size].map(|numbers| numbers.map(|number| number as u32));
                let (bytes_per_row, rows_per_image) = (Some(4 * pitch as u32), Some(height));
                let layout =
                    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image };
                self.gpu.submit(|encoder| {
                    encoder.copy_buffer_to_texture(
                        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                        wgpu::TexelCopyTextureInfo {
                            origin: wgpu::Origin3d { x, y, z },
                            ..out.as_image_copy()
                        },
                        wgpu::Extent3d { width, height, depth_or_array_layers },
                    );
                });
                Ok(())
            })
        })
    }

    /// For samples whose positions take `floats` each.
    fn capacity(&self, floats: usize) -> Result<Capacity> {
        Capacity::new(
            &self.gpu.device.limits(),
            floats.max(self.field.channels()),
            self.program.rows,
        )
    }

    fn grid_jobs(&self, grid: &Grid, alignment: usize) -> Result<impl Iterator<Item = Job>> {
        Ok(self.capacity(1)?.grid_jobs(grid, alignment))
    }

    fn run_to_slice(
        &self,
        jobs: impl Iterator<Item = Job>,
        samples: usize,
        mut out: &mut [f32],
    ) -> Result {
        let channels = self.field.channels();
        if samples.saturating_mul(channels) != out.len() {
            return Err(self.wrong_room(out.len() as u64, samples));
        }
        for job in jobs {
            let part =
                out.split_off_mut(..job.samples() * channels).expect("the jobs cover the samples");
            self.gpu.checked(|| {
                self.gpu.read(&self.run_to_scratch(&job, job.size[0] * channels)?, part)
            })?;
        }
        Ok(())
    }

    fn run_to_buffer(
        &self,
        jobs: impl Iterator<Item = Job>,
        samples: usize,
        out: &wgpu::Buffer,
    ) -> Result {
        let channels = self.field.channels();
        if samples.saturating_mul(channels) as u64 > out.size() / 4 {
            return Err(self.wrong_room(out.size() / 4, samples));
        }
        if !out.usage().contains(BufferUsages::STORAGE) {
            return Err(Error::Call("the buffer must have the usage STORAGE".into()));
        }
        let mut first = 0;
        for job in jobs {
            self.gpu.checked(|| self.dispatch(&job, out, first, job.size[0] * channels))?;
            first += (job.samples() * channels) as u64;
        }
        Ok(())
    }

    fn wrong_room(&self, held: u64, samples: usize) -> Error {
        let channels = self.field.channels();
        Error::Call(format!(
            "the buffer holds {held} numbers, not {channels} for each of {samples} samples"
        ))
    }

    /// Runs `job` into a new buffer, whose rows are `pitch` floats apart.
    fn run_to_scratch(&self, job: &Job, pitch: usize) -> Result<wgpu::Buffer> {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let buffer = self.gpu.buffer(pitch * job.size[1] * job.size[2], usage);
        self.dispatch(job, &buffer, 0, pitch)?;
        Ok(buffer)
    }

    fn texels(&self) -> Result<&wgpu::Buffer> {
        if let Some(buffer) = self.texels.get() {
            return Ok(buffer);
        }
        let (texels, limits) = (self.field.hosted_texels()?, self.gpu.device.limits());
        let most = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let bytes = size_of_val(&texels[..]) as u64;
        if bytes > most {
            return Err(Error::Refused(format!(
                "the recipe's images and rasters take {bytes} bytes, and a buffer holds {most}; \
                 use a CPU back end"
            )));
        }
        let buffer = self.gpu.checked(|| Ok(self.gpu.upload(&texels, BufferUsages::STORAGE)))?;
        Ok(self.texels.get_or_init(|| buffer))
    }

    /// Queues `job`, to write from float `first` of `out` on.
    fn dispatch(&self, job: &Job, out: &wgpu::Buffer, first: u64, pitch: usize) -> Result {
        let Self { gpu, field, program, .. } = self;
        let pipeline = program.pipeline(gpu, job.entry)?;
        let skipped =
            first % u64::from(gpu.device.limits().min_storage_buffer_offset_alignment / 4);
        let floats = skipped + (pitch * job.size[1] * job.size[2]) as u64;
        let results = wgpu::BufferBinding {
            buffer: out,
            offset: 4 * (first - skipped),
            size: (4 * floats).try_into().ok(),
        };

        let [width, height, depth] = job.size.map(|side| side as u32);
        let header = [
            width,
            height,
            depth,
            field.seed(),
            job.time.to_bits(),
            skipped as u32,
            pitch as u32,
            0,
            (-0f32).to_bits(),
            1f32.to_bits(),
            // A uniform comes in sixteen bytes.
            0,
            0,
        ];
        let mut params: Vec<_> =
            program.params.iter().map(|&index| field.params()[index].value as f32).collect();
        // A uniform is never empty, and comes in sixteen bytes.
        params.resize((params.len() + 1).next_multiple_of(4), 0.0);
        let header = gpu.upload(&header, BufferUsages::UNIFORM);
        let positions = gpu.upload(&job.positions, BufferUsages::STORAGE);
        let params = gpu.upload(&params, BufferUsages::UNIFORM);
        let resources = [
            header.as_entire_binding(),
            positions.as_entire_binding(),
            wgpu::BindingResource::Buffer(results),
            params.as_entire_binding(),
        ];
        let texels = program.has_texels.then(|| self.texels()).transpose()?;
        let entries: Vec<_> = (0..)
            .zip(resources.into_iter().chain(texels.map(wgpu::Buffer::as_entire_binding)))
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let group =
            wgpu::BindGroupDescriptor { label: None, layout: &program.layout, entries: &entries };
        let group = gpu.device.create_bind_group(&group);
        let columns = match job.entry {
            Entry::Grid => COLUMNS * program.side,
            Entry::Points => COLUMNS,
        };
        gpu.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(
                width.div_ceil(columns as u32),
                height.div_ceil(program.rows as u32),
                depth,
            );
        });
        Ok(())
    }
}
