//! Opening a device, and turning its failures into errors.

use std::sync::{Arc, OnceLock, mpsc};

use noisefield::Field;
use pollster::block_on;
use wgpu::{BufferUsages, ErrorFilter};

use crate::error::{Error, Result};
use crate::form::Form;
use crate::{GpuField, probe};

/// A device that has been seen to give the CPU's bits. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The form of the arithmetic that is exact here.
    pub(crate) form: Form,
    /// Why the device was lost, if it is ours and was.
    lost: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the fastest GPU of this computer, through Vulkan or Metal.
    pub fn new() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter = block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        }))
        .map_err(|_| Error::NoDevice("no Vulkan or Metal driver offers one".into()))?;
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        }))
        .map_err(|error| Error::NoDevice(error.to_string()))?;

        let gpu = Self::with_device(device, queue)?;
        let lost = gpu.lost.clone();
        gpu.device.set_device_lost_callback(move |reason, message| {
            _ = lost.set(if message.is_empty() { format!("{reason:?}") } else { message });
        });
        Ok(gpu)
    }

    /// Works on the caller's device, within its limits. Its callbacks stay the caller's.
    pub fn with_device(device: wgpu::Device, queue: wgpu::Queue) -> Result<Self> {
        let forms = Form::candidates(device.adapter_info().vendor);
        Self::with_first_exact(forms, device, queue)
    }

    fn with_first_exact(forms: &[Form], device: wgpu::Device, queue: wgpu::Queue) -> Result<Self> {
        let mut gpu = Self { device, queue, form: forms[0], lost: Arc::default() };
        for &form in forms {
            gpu.form = form;
            if probe::is_exact(&gpu)? {
                return Ok(gpu);
            }
        }
        Err(Error::Inexact(gpu.name()))
    }

    /// Prepares `field`, with its seed and params. `precision double` is refused.
    pub fn load(&self, field: &Field) -> Result<GpuField> {
        GpuField::new(self, field.clone())
    }

    /// What the driver calls the device.
    pub fn name(&self) -> String {
        self.device.adapter_info().name
    }

    /// The device, on which to make buffers and textures.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The queue that all work is submitted to.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Runs `work`, and gives as an error what wgpu would else panic with.
    pub(crate) fn checked<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
            .map(|filter| self.device.push_error_scope(filter));
        let result = work();
        // All are popped, innermost first. A lack of memory causes the other kinds, so it leads.
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| block_on(scope.pop())).collect();
        // This is where wgpu reports a loss.
        _ = self.device.poll(wgpu::PollType::Poll);
        match (self.lost.get(), errors.into_iter().next()) {
            (Some(reason), _) => Err(Error::Lost(reason.clone())),
            (_, Some(wgpu::Error::Validation { .. })) if self.refuses_everything() => {
                Err(Error::Lost("it takes no more work".into()))
            }
            (_, Some(error)) => Err(error.into()),
            _ => result,
        }
    }

    /// A lost device says so only to its owner, and only once its queue is empty.
    fn refuses_everything(&self) -> bool {
        let scope = self.device.push_error_scope(ErrorFilter::Validation);
        self.upload(&[0u32], BufferUsages::UNIFORM);
        block_on(scope.pop()).is_some()
    }

    pub(crate) fn buffer(&self, words: usize, usage: BufferUsages) -> wgpu::Buffer {
        let size = 4 * words as u64;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    pub(crate) fn upload<T: bytemuck::Pod>(
        &self,
        words: &[T],
        usage: BufferUsages,
    ) -> wgpu::Buffer {
        let buffer = self.buffer(size_of_val(words) / 4, usage | BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(words));
        buffer
    }

    pub(crate) fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Waits for all work so far, and copies `buffer` to `out`.
    pub(crate) fn read(&self, buffer: &wgpu::Buffer, out: &mut [f32]) -> Result {
        let lost = |error: &dyn std::error::Error| Error::Lost(error.to_string());
        let staging = self.buffer(out.len(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        self.submit(|encoder| {
            encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, staging.size())
        });
        let (sender, receiver) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| lost(&error))?;
        receiver.recv().map_err(|error| lost(&error))?.map_err(|error| lost(&error))?;
        let bytes = staging.get_mapped_range(..).map_err(|error| lost(&error))?;
        bytemuck::cast_slice_mut(out).copy_from_slice(&bytes);
        Ok(())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// Lavapipe takes an `fma` apart and regroups it.
    #[test]
    fn a_device_with_no_exact_form_is_refused() {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let software =
            wgpu::RequestAdapterOptions { force_fallback_adapter: true, ..Default::default() };
        let adapter = block_on(instance.request_adapter(&software)).expect("this needs lavapipe");
        let (device, queue) = block_on(adapter.request_device(&Default::default())).unwrap();

        let refused = Gpu::with_first_exact(&[Form::Fused], device.clone(), queue.clone());
        assert!(
            matches!(&refused, Err(Error::Inexact(name)) if name.contains("llvmpipe")),
            "{refused:?}"
        );
        let second = Gpu::with_first_exact(&[Form::Fused, Form::Masked], device, queue).unwrap();
        assert!(matches!(second.form, Form::Masked));
    }
}
