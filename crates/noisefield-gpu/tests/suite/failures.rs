//! What goes wrong is an error that names the cause.

use noisefield::{Field, Grid};
use noisefield_gpu::wgpu::BufferUsages;
use noisefield_gpu::{Error, Gpu};

use crate::{GPU, buffer, gpu_with};

#[test]
fn double_precision_is_refused_by_name() {
    let error = GPU.load(&Field::parse("precision double; perlin(x)").unwrap()).unwrap_err();
    assert!(matches!(error, Error::Recipe(_)) && error.to_string().contains("`precision double`"));
}

#[test]
fn unsuitable_buffers_are_refused() {
    let (loaded, grid) =
        (GPU.load(&Field::parse("vec(x, y)").unwrap()).unwrap(), Grid::new([4, 4], 1.0));
    let refusals = [
        (loaded.fill(&grid, &mut [0.0; 16]), "16 numbers, not 2 for each of 16"),
        (loaded.fill_buffer(&grid, &buffer(&GPU, 31, BufferUsages::STORAGE)), "31 numbers"),
        (loaded.fill_buffer(&grid, &buffer(&GPU, 32, BufferUsages::VERTEX)), "STORAGE"),
    ];
    for (result, cause) in refusals {
        assert!(
            matches!(&result, Err(Error::Call(message)) if message.contains(cause)),
            "{result:?}"
        );
    }
    let destroyed = buffer(&GPU, 32, BufferUsages::STORAGE);
    destroyed.destroy();
    assert!(matches!(loaded.fill_buffer(&grid, &destroyed), Err(Error::Refused(_))));
}

#[test]
fn a_lost_device_is_an_error() {
    for gpu in [Gpu::new().unwrap(), gpu_with(Default::default())] {
        let loaded = gpu.load(&Field::parse("x").unwrap()).unwrap();
        gpu.device().destroy();
        let result = loaded.fill(&Grid::new([4], 1.0), &mut [0.0; 4]);
        assert!(matches!(result, Err(Error::Lost(_))), "{result:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn loops_that_a_software_driver_would_cut_short_are_refused() {
    let gpu = crate::software_gpu();
    let load = |recipe: &str| gpu.load(&Field::parse(recipe).unwrap());
    let long = load("fbm(fbm(gabor(x, y, z), octaves=32, lacunarity=1.1), octaves=20)");
    assert!(matches!(&long, Err(Error::Refused(cause)) if cause.contains("loops")), "{long:?}");

    // The search with the most rounds for its cost, just inside the limit.
    let search = "cellular(x, y, z, t, result='f2', metric='manhattan')";
    let recipe =
        format!("fbm(fbm({search}, octaves=30, lacunarity=1.1), octaves=2, persistence=1)");
    let (loaded, grid) = (load(&recipe).unwrap(), Grid::new([16], 1.37));
    let mut values = [0.0; 16];
    loaded.fill(&grid, &mut values).unwrap();
    assert_eq!(crate::bits(&values), crate::on_cpu(loaded.field(), &grid));
}
