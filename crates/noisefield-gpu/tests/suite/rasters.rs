//! Images and rasters: uploaded for the GPU back end, and as the textures of an export.

use noisefield::{Field, Grid, Language, ShaderOptions};
use noisefield_gpu::wgpu::{self, BufferUsages as Usage, util::DeviceExt};
use noisefield_testkit::listed::{image, image_reads, with_images};

use crate::compare::{assert_none, difference, points};
use crate::{GPU, bits, buffer, gpu_with, on_cpu};

const WORLD: &str = "area x=0..8, y=0..6, size=33
    h = erode(perlin(x, y) + picture(x / 8, y / 6, filter='cubic', edge='mirror'))
    lakes(h) + diff(blur(h, 0.3), y) + uniform(h) * blur(h > quantile(h, 0.4), 0.1)";

#[test]
fn every_read_has_the_bits_of_the_cpu() {
    assert_none(image_reads().chunks(8).map(|reads| {
        let stages =
            reads.iter().enumerate().map(|(n, f)| format!("s{n} = vec({f}, gradient({f}))\n"));
        let field = with_images(&stages.collect::<String>(), &image([7, 5]));
        difference(&field.outputs((0..8).map(|n| format!("s{n}"))).unwrap(), &points())
    }));
}

#[test]
fn another_seed_has_other_rasters() {
    let (field, grid) = (with_images(WORLD, &image([9, 9])), Grid::new([40, 30], 0.22));
    let loaded = GPU.load(&field).unwrap();
    for (loaded, seed) in [(loaded.clone(), 0), (loaded.with_seed(5), 5), (loaded, 0)] {
        let mut values = vec![0.0; grid.len()];
        loaded.fill(&grid, &mut values).unwrap();
        assert!(bits(&values) == on_cpu(&field.with_seed(seed), &grid), "seed {seed}");
    }
}

#[test]
fn rasters_that_do_not_fit_are_refused() {
    let small =
        gpu_with(wgpu::Limits { max_storage_buffer_binding_size: 4096, ..Default::default() });
    let field = Field::parse("area x=0..1, y=0..1, size=64; blur(x, 0.1)").unwrap();
    let error = small.load(&field).unwrap().sample_many(&[[0.0]], &mut [0.0]).unwrap_err();
    assert!(error.to_string().contains("rasters take"), "{error}");
}

#[test]
fn an_exact_export_with_its_textures_has_the_bits_of_the_cpu() {
    let (field, device) = (with_images(WORLD, &image([9, 9])).with_seed(3), GPU.device());
    let options = ShaderOptions::new(Language::Wgsl).exact(true);
    let (source, textures) = field.shader_with_textures(&options).unwrap();
    // It is given another seed, which it must ignore.
    let entry = "@group(0) @binding(0) var<storage, read_write> results: array<f32>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
            results[id.y * 36 + id.x] = field(vec4f(vec2f(id.xy) * 0.234375, 0, 0), 99u);
        }";
    let source = wgpu::ShaderSource::Wgsl((source + entry).into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let views = textures.iter().map(|texture| {
        let [width, height] = texture.image.size().map(|side| side as u32);
        let descriptor = wgpu::TextureDescriptor {
            texture_binding_view_dimension: None,
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Float,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let bytes = bytemuck::cast_slice(texture.image.channels().next().unwrap());
        let texture =
            device.create_texture_with_data(GPU.queue(), &descriptor, Default::default(), bytes);
        texture.create_view(&Default::default())
    });
    let (views, grid) = (views.collect::<Vec<_>>(), Grid::new([36, 28], 0.234375));
    let results = buffer(&GPU, grid.len(), Usage::STORAGE | Usage::COPY_SRC);
    let staging = buffer(&GPU, grid.len(), Usage::MAP_READ | Usage::COPY_DST);
    let groups = [
        vec![results.as_entire_binding()],
        views.iter().map(wgpu::BindingResource::TextureView).collect(),
    ];
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    for (index, resources) in (0..).zip(groups) {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        let layout = &pipeline.get_bind_group_layout(index);
        let group = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        pass.set_bind_group(index, &device.create_bind_group(&group), &[]);
    }
    pass.dispatch_workgroups(36, 28, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&results, 0, &staging, 0, None);
    GPU.queue().submit([encoder.finish()]);
    staging.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let found: Vec<u32> = bytemuck::cast_slice(&staging.get_mapped_range(..).unwrap()).to_vec();
    assert!(found == on_cpu(&field, &grid));
}
