//! Opening a device, and choosing the form of arithmetic that is exact on it.

use noisefield::Field;
use pollster::block_on;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::field::GpuField;
use crate::form::Form;
use crate::probe;

/// A device that has been seen to give the CPU's bits. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Gpu {
    context: Context,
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
        let lost = gpu.context.lost.clone();
        gpu.device().set_device_lost_callback(move |reason, message| {
            _ = lost.set(if message.is_empty() { format!("{reason:?}") } else { message });
        });
        Ok(gpu)
    }

    /// Works on the caller's device, within its limits. Its callbacks stay the caller's.
    pub fn with_device(device: wgpu::Device, queue: wgpu::Queue) -> Result<Self> {
        let forms = Form::candidates(device.adapter_info().vendor);
        Self::with_first_exact(forms, Context::new(device, queue))
    }

    fn with_first_exact(forms: &[Form], mut context: Context) -> Result<Self> {
        for form in forms {
            context.arithmetic = form.functions(context.is_software()).into();
            if probe::is_exact(&context)? {
                return Ok(Self { context });
            }
        }
        Err(Error::Inexact(context.device.adapter_info().name))
    }

    /// Prepares `field`, with its seed and params. `precision double` is refused.
    pub fn load(&self, field: &Field) -> Result<GpuField> {
        GpuField::new(&self.context, field.clone())
    }

    /// What the driver calls the device.
    pub fn name(&self) -> String {
        self.device().adapter_info().name
    }

    /// The device, on which to make buffers and textures.
    pub fn device(&self) -> &wgpu::Device {
        &self.context.device
    }

    /// The queue that all work is submitted to.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.context.queue
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// Lavapipe takes an `fma` apart and regroups it.
    #[test]
    fn a_device_with_no_exact_form_is_refused() {
        let context = Context::software();
        let refused = Gpu::with_first_exact(&[Form::Fused], context.clone());
        assert!(
            matches!(&refused, Err(Error::Inexact(name)) if name.contains("llvmpipe")),
            "{refused:?}"
        );
        let second = Gpu::with_first_exact(&[Form::Fused, Form::Masked], context).unwrap();
        assert_eq!(*second.context.arithmetic, Form::Masked.functions(true));
    }
}
