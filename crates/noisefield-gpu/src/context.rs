//! A device as the rest of the crate uses it: buffers, submissions, and failures as errors.

use std::sync::{Arc, OnceLock, mpsc};

use pollster::block_on;
use wgpu::{BufferUsages, ErrorFilter};

use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// WGSL for the sums and products of an export.
    pub arithmetic: Arc<str>,
    /// Why the device was lost, if it is ours and was.
    pub lost: Arc<OnceLock<String>>,
}

impl Context {
    pub(crate) fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { device, queue, arithmetic: Arc::default(), lost: Arc::default() }
    }

    pub(crate) fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Lavapipe, also where there is a real GPU.
    #[cfg(all(test, target_os = "linux"))]
    pub(crate) fn software() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let software =
            wgpu::RequestAdapterOptions { force_fallback_adapter: true, ..Default::default() };
        let adapter = block_on(instance.request_adapter(&software)).expect("this needs lavapipe");
        let (device, queue) = block_on(adapter.request_device(&Default::default())).unwrap();
        Self::new(device, queue)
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
