//! The GPU back end beside the CPU. It needs a Vulkan or Metal device; Mesa's lavapipe will do.

mod branches;
mod compare;
mod conformance;
mod exports;
mod failures;
mod frozen;
#[cfg(target_os = "linux")]
mod memory;
mod random_cases;
mod rasters;
mod targets;

use std::sync::LazyLock;

use noisefield::{Field, Grid};
use noisefield_gpu::{Gpu, wgpu};
use pollster::block_on;

static GPU: LazyLock<Gpu> =
    LazyLock::new(|| Gpu::new().expect("the tests need a GPU, or lavapipe"));

/// A device of the caller's own.
fn gpu_with(required_limits: wgpu::Limits) -> Gpu {
    gpu_from(&Default::default(), required_limits)
}

/// Lavapipe, also where there is a real GPU.
#[cfg(target_os = "linux")]
fn software_gpu() -> Gpu {
    let options =
        wgpu::RequestAdapterOptions { force_fallback_adapter: true, ..Default::default() };
    gpu_from(&options, Default::default())
}

fn gpu_from(options: &wgpu::RequestAdapterOptions, required_limits: wgpu::Limits) -> Gpu {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = block_on(instance.request_adapter(options)).unwrap();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = block_on(adapter.request_device(&descriptor)).unwrap();
    Gpu::with_device(device, queue).unwrap()
}

fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

fn on_cpu(field: &Field, grid: &Grid) -> Vec<u32> {
    let mut values = vec![0.0; grid.len() * field.channels()];
    field.fill(grid, &mut values).unwrap();
    bits(&values)
}

fn buffer(gpu: &Gpu, floats: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let size = 4 * floats as u64;
    gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}
