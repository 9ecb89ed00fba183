//! A field's compute shader, and its pipelines, each compiled when first used.

use std::sync::OnceLock;

use noisefield::{Field, HostedShader, HostedTable};

use crate::context::Context;
use crate::error::{Error, Result};

/// The threads of a workgroup, side by side along x.
pub(crate) const COLUMNS: usize = 128;

/// An export of this many statements compiles quickly, even once for each sample of a square.
const SHORT_STATEMENTS: usize = 105;

/// Lavapipe ends a thread's loops, without a word, after 65,535 rounds in all. A round counts for
/// about two or more in a field's cost.
const MOST_SOFTWARE_COST: usize = 100_000;

/// What a shader is run over.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Grid,
    Points,
}

#[derive(Debug)]
pub(crate) struct Program {
    module: wgpu::ShaderModule,
    pub layout: wgpu::BindGroupLayout,
    pipelines: [OnceLock<wgpu::ComputePipeline>; 2],
    /// The columns of a grid that one thread does, and the rows.
    pub side: usize,
    pub rows: usize,
    /// Which of the field's params the shader takes, in its order.
    pub params: Vec<usize>,
    pub has_texels: bool,
}

impl Program {
    pub(crate) fn new(gpu: &Context, field: &Field) -> Result<Self> {
        let export = field.hosted_shader()?;
        let is_software = gpu.is_software();
        if is_software && field.cost() > MOST_SOFTWARE_COST {
            return Err(Error::Refused(format!(
                "a software driver cuts long loops short, and this recipe takes over \
                 {MOST_SOFTWARE_COST} operations a sample; use a CPU back end"
            )));
        }
        // For the same reason, a software thread does few samples.
        let [side, rows] = match (is_short(&export), is_software) {
            (true, false) => [4, 8],
            (false, false) => [1, 8],
            (true, true) => [2, 2],
            (false, true) => [1, 1],
        };
        let room = gpu.device.limits().max_compute_workgroup_storage_size as usize;
        let (tables, glue) = (tables(&export.tables, room), glue(&export, side, rows));
        let entries = include_str!("entries.wgsl");
        let source = [&tables, &export.source, &*gpu.arithmetic, &glue, entries].concat();
        let storage = |read_only| wgpu::BufferBindingType::Storage { read_only };
        let uniform = wgpu::BufferBindingType::Uniform;
        let texels = export.has_texels.then(|| storage(true));
        let types = [uniform, storage(true), storage(false), uniform].into_iter().chain(texels);
        let entries = (0..).zip(types).map(|(binding, ty)| {
            let ty =
                wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
            wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty,
                count: None,
            }
        });
        let entries: Vec<_> = entries.collect();
        gpu.checked(|| {
            let layout = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
            let layout = gpu.device.create_bind_group_layout(&layout);
            Ok(Self {
                module: module(gpu, &source),
                layout,
                pipelines: Default::default(),
                side,
                rows,
                params: export.params,
                has_texels: export.has_texels,
            })
        })
    }

    pub(crate) fn pipeline(&self, gpu: &Context, entry: Entry) -> Result<&wgpu::ComputePipeline> {
        let slot = &self.pipelines[entry as usize];
        if let Some(pipeline) = slot.get() {
            return Ok(pipeline);
        }
        let pipeline = gpu.checked(|| {
            let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&self.layout)],
                ..Default::default()
            });
            Ok(gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some("noisefield"),
                layout: Some(&layout),
                module: &self.module,
                entry_point: Some(["on_grid", "on_points"][entry as usize]),
                compilation_options: wgpu::PipelineCompilationOptions {
                    // The tables fill all of it.
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            }))
        })?;
        Ok(slot.get_or_init(|| pipeline))
    }
}

/// Whether a thread can do a square of samples. Compilers share work between samples only if those
/// are written out, and not inside loops.
pub(crate) fn is_short(export: &HostedShader) -> bool {
    export.statements <= SHORT_STATEMENTS && !export.has_loops
}

/// Declares the tables, in the workgroup's memory as far as its `room` in bytes goes, and a function
/// `load_tables` that puts them there. Each thread would otherwise copy a table to index it.
fn tables(tables: &[HostedTable], mut room: usize) -> String {
    let (mut source, mut loads) = (String::new(), String::new());
    for HostedTable { name, ty, value, size } in tables {
        // WebGPU counts each variable in sixteen bytes.
        if let Some(left) = room.checked_sub(size.next_multiple_of(16)) {
            room = left;
            source +=
                &format!("var<workgroup> {name}: {ty};\nconst entries_of_{name} = {value};\n");
            loads += &format!("{name} = entries_of_{name};\n");
        } else {
            source += &format!("const {name} = {value};\n");
        }
    }
    source
        + &format!("fn load_tables() {{ if (thread == 0u) {{ {loads} }} workgroupBarrier(); }}\n")
}

/// What joins the export to the entry points.
fn glue(export: &HostedShader, side: usize, rows: usize) -> String {
    let (channels, has_breaks) = (export.channels.len(), export.has_breaks);
    let (binding, call) = match export.params[..] {
        [] => ("", "field(p, job.seed)"),
        _ => (
            "@group(0) @binding(3) var<uniform> live: field_Params;",
            "field_with(p, job.seed, live)",
        ),
    };
    let texels = match export.has_texels {
        true => "@group(0) @binding(4) var<storage, read> field_texels: array<f32>;",
        false => "",
    };
    let stores = (export.channels.iter().enumerate())
        .map(|(channel, member)| format!("results[at + {channel}u] = value{member};"));
    let read = |i| {
        format!(
            "let x{i} = column(corner.x + {i}u * RUN); let y{i} = row(corner.y + {i}u, corner.z);"
        )
    };
    let store =
        |(i, j)| format!("store(vec4f(x{i}.at, y{j}.at, z, job.time), x{i}.place + y{j}.place);");
    let reads: String = (0..side).map(read).collect();
    let calls: String = (0..side * side).map(|at| store((at % side, at / side))).collect();
    format!(
        "const CHANNELS = {channels}u; const COLUMNS = {COLUMNS}u; const ROWS = {rows}u; {binding}
         const SIDE = {side}u; const HAS_BREAKS = {has_breaks}; {texels}
         fn store_square(corner: vec3u, z: f32) {{ {reads} {calls} }}
         fn store(p: vec4f, at: u32) {{ let value = {call}; {} }}\n",
        stores.collect::<String>()
    )
}

#[expect(unsafe_code, reason = "wgpu's guard against endless loops keeps drivers from unrolling")]
fn module(gpu: &Context, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let descriptor = wgpu::ShaderModuleDescriptor { label: Some("noisefield"), source };
    let checks = wgpu::ShaderRuntimeChecks {
        force_loop_bounding: false,
        ..wgpu::ShaderRuntimeChecks::checked()
    };
    // SAFETY: every loop of an export and of the entry points counts up to a fixed number. All other
    // checks stay on.
    unsafe { gpu.device.create_shader_module_trusted(descriptor, checks) }
}
